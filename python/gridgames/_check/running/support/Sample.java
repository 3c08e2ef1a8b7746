// The sampler of loops.py for Java. It is an agent, so main starts as always. Java 8 must run this.
package gridgames;

import java.io.*;
import java.util.Map;

public class Sample extends Thread {
    static final int SAMPLES = 20;
    static long waitMillis, pauseMillis;

    public static void premain(String times) {
        waitMillis = (long) (1000 * Double.parseDouble(times.split(",")[0]));
        pauseMillis = (long) (1000 * Double.parseDouble(times.split(",")[1])) / SAMPLES;
        Thread sampler = new Sample();
        sampler.setDaemon(true);
        sampler.start();
    }

    public void run() {
        try {
            // The program may have replaced System.err.
            OutputStream errors = new FileOutputStream(FileDescriptor.err);
            sleep(waitMillis);
            for (int taken = 0; taken < SAMPLES; taken++) {
                errors.write(sample().getBytes("UTF-8"));
                sleep(pauseMillis);
            }
        } catch (InterruptedException | IOException error) {
            // Fewer samples will do.
        }
        Runtime.getRuntime().halt(0);
    }

    /** Some programs play in a second thread, for its larger stack, while the first one waits. */
    static String sample() {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<Thread, StackTraceElement[]> thread : getAllStackTraces().entrySet()) {
            if (thread.getKey().getState() != State.RUNNABLE) continue;
            text.append("\ngridgames-sample");
            for (StackTraceElement call : thread.getValue()) {
                if ("Main.java".equals(call.getFileName()) && call.getLineNumber() > 0) {
                    text.append(' ').append(call.getLineNumber());
                }
            }
        }
        return text.append('\n').toString();
    }
}
