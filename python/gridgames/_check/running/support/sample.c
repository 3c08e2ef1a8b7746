/* The sampler of loops.py for C and C++. The compiler makes each block of a solution call it.
   A timer's signal would not do: at the top of a loop, its stack names the line before. */
#include <sanitizer/common_interface_defs.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

/* A prime, so that the samples fall on all blocks of a loop. */
enum { BLOCKS_PER_LOOK = 1009, SAMPLES = 12 };
static double next_sample, pause_seconds;

static double now(void) {
    struct timeval time;
    gettimeofday(&time, NULL);
    return time.tv_sec + time.tv_usec / 1e6;
}

__attribute__((constructor)) static void start_sampling(void) {
    const char *times = getenv("GRIDGAMES_SAMPLE");
    char *rest;
    if (!times) return;
    next_sample = now() + strtod(times, &rest);
    pause_seconds = strtod(rest, NULL) / SAMPLES;
}

void __sanitizer_cov_trace_pc(void) {
    static unsigned blocks, taken;
    if (!next_sample || ++blocks % BLOCKS_PER_LOOK || now() < next_sample) return;
    fputs("\ngridgames-stack\n", stderr);
    fflush(stderr);
    __sanitizer_print_stack_trace();
    if (++taken == SAMPLES) _Exit(0);
    next_sample = now() + pause_seconds;
}
