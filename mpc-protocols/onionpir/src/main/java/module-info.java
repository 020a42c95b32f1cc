import org.jspecify.annotations.NullMarked;

/** The protocol and client of OnionPIR, a messenger that hides who talks to whom. */
@NullMarked
@SuppressWarnings("module") // The module of the servers is built after this one.
module dev.tacit.mpc.onionpir {
    requires transitive dev.tacit.mpc;
    requires com.google.common;
    requires dev.tacit.mpc.pir;
    requires org.bouncycastle.provider;

    exports dev.tacit.mpc.onionpir.internal to
            dev.tacit.mpc.app.onionpir;

    provides dev.tacit.mpc.spi.Messaging with
            dev.tacit.mpc.onionpir.internal.OnionPir;
}
