package dev.tacit.mpc.kernel.internal;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.kernel.Kernel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Leads from a kernel to its unchecked loops, which its exported methods must not give away. Threads may share it. */
public final class KernelLoops {
    private static final Map<Kernel, Loops> LOOPS = new ConcurrentHashMap<>();

    private KernelLoops() {}

    /** Records the loops of a new kernel. */
    public static void register(Kernel kernel, Loops loops) {
        LOOPS.put(kernel, loops);
    }

    /** Returns the loops of a kernel. The caller checks every length. */
    public static Loops of(Kernel kernel) {
        return requireNonNull(LOOPS.get(kernel));
    }
}
