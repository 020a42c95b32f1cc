import org.jspecify.annotations.NullMarked;

/** Additive BFV encryption. */
@NullMarked
module dev.tacit.mpc.bfv {
    requires transitive dev.tacit.mpc;
    requires com.google.common;

    exports dev.tacit.mpc.bfv;

    provides dev.tacit.mpc.spi.AdditiveEncryption with
            dev.tacit.mpc.bfv.Bfv;
    provides dev.tacit.mpc.spi.WireEncryption with
            dev.tacit.mpc.bfv.internal.BfvWires;
}
