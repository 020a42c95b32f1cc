package dev.tacit.mpc.testkit;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The JVM in which a drill runs a store. */
final class DrillChild {
    static final List<String> OPTIONS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m");

    private static final long MINUTES = 4;

    /** What it does with a store. */
    interface Work {
        void run(Class<? extends DrilledStore> type) throws Exception;
    }

    private DrillChild() {}

    /** Ends the JVM with the work, whatever threads the store has left, and also if the work hangs. */
    static void runAndHalt(String storeClass, Work work) {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            work.run(Class.forName(storeClass).asSubclass(DrilledStore.class));
            return true;
        });
        new Thread(task, "drill").start();
        try {
            task.get(MINUTES, TimeUnit.MINUTES);
        } catch (ExecutionException | InterruptedException | TimeoutException e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }
}
