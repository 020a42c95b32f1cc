import org.jspecify.annotations.NullMarked;

/** The hot loops over off-heap buffers, in C and again in Java. */
@NullMarked
@SuppressWarnings("module") // The modules that share the internal package are built after this one.
module dev.tacit.mpc.kernel {
    requires com.sun.jna;
    requires static transitive org.jspecify;

    exports dev.tacit.mpc.kernel;
    exports dev.tacit.mpc.kernel.internal to
            dev.tacit.mpc.benchmarks,
            dev.tacit.mpc.fss,
            dev.tacit.mpc.ot,
            dev.tacit.mpc.pir,
            dev.tacit.mpc.yao;
}
