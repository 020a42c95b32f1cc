import org.jspecify.annotations.NullMarked;

/** Oblivious transfer: base OT on P-256, the IKNP and SoftSpoken extensions, and random and chosen-message OT on top of it. */
@NullMarked
module dev.tacit.mpc.ot {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires org.bouncycastle.provider;

    exports dev.tacit.mpc.ot;

    provides dev.tacit.mpc.spi.OtSource with
            dev.tacit.mpc.ot.internal.IknpSource,
            dev.tacit.mpc.ot.internal.SoftSpokenSource;
}
