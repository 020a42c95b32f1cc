import org.jspecify.annotations.NullMarked;

/** Private set intersection: KKRT between two parties, and PIR-PSI for contact discovery. */
@NullMarked
module dev.tacit.mpc.psi {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires dev.tacit.mpc.pir;
    requires org.bouncycastle.provider;

    exports dev.tacit.mpc.psi;
}
