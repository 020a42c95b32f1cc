import org.jspecify.annotations.NullMarked;

/** Compiles plain C. */
@NullMarked
module dev.tacit.mpc.c {
    requires com.google.common;
    requires dev.tacit.mpc;
    requires org.antlr.antlr4.runtime;

    provides dev.tacit.mpc.spi.CircuitFormat with
            dev.tacit.mpc.c.internal.CFormat;
}
