import org.jspecify.annotations.NullMarked;

/** ElGamal encryption on P-256. */
@NullMarked
module dev.tacit.mpc.ecelgamal {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires org.bouncycastle.provider;

    exports dev.tacit.mpc.ecelgamal;

    provides dev.tacit.mpc.spi.AdditiveEncryption with
            dev.tacit.mpc.ecelgamal.EcElGamal;
    provides dev.tacit.mpc.spi.WireEncryption with
            dev.tacit.mpc.ecelgamal.internal.PointWires;
}
