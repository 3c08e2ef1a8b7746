/* Comes before a solution, so that a newer compiler takes what the judge's GCC took. */
#pragma GCC diagnostic ignored "-Wpragmas"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#endif

#ifdef __cplusplus
/* <iostream> and <string> pulled this one in. */
#include <stdint.h>
#pragma GCC diagnostic ignored "-Wc++11-narrowing"
#pragma GCC diagnostic ignored "-Wregister"
#pragma GCC diagnostic ignored "-Wreserved-user-defined-literal"
#else
#pragma GCC diagnostic ignored "-Wdeclaration-missing-parameter-type"
#pragma GCC diagnostic ignored "-Wimplicit-function-declaration"
#pragma GCC diagnostic ignored "-Wimplicit-int"
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"
#pragma GCC diagnostic ignored "-Wint-conversion"
#pragma GCC diagnostic ignored "-Wreturn-mismatch"
#pragma GCC diagnostic ignored "-Wreturn-type"
#endif
