import org.jspecify.annotations.NullMarked;

/** Yao sharing: garbled circuits with free XOR and half-gates. */
@NullMarked
module dev.tacit.mpc.yao {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires dev.tacit.mpc.ot;

    exports dev.tacit.mpc.yao;

    provides dev.tacit.mpc.spi.Sharing with
            dev.tacit.mpc.yao.internal.YaoSharing;
}
