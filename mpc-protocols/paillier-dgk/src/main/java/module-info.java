import org.jspecify.annotations.NullMarked;

/** Paillier and DGK encryption, and multiplication triples from them. */
@NullMarked
module dev.tacit.mpc.paillierdgk {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires org.bouncycastle.provider;
    requires org.snakeyaml.engine.v2;

    exports dev.tacit.mpc.paillierdgk;

    provides dev.tacit.mpc.spi.AdditiveEncryption with
            dev.tacit.mpc.paillierdgk.Paillier,
            dev.tacit.mpc.paillierdgk.Dgk;
    provides dev.tacit.mpc.spi.TripleSource with
            dev.tacit.mpc.paillierdgk.internal.PaillierTriples,
            dev.tacit.mpc.paillierdgk.internal.DgkTriples;
    provides dev.tacit.mpc.spi.WireEncryption with
            dev.tacit.mpc.paillierdgk.internal.DjnWires.Improved,
            dev.tacit.mpc.paillierdgk.internal.DjnWires.Original;
}
