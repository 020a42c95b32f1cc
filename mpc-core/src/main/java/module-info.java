import org.jspecify.annotations.NullMarked;

/** Programs, the compiler, the virtual machine, the transport and the plugin interfaces. */
@NullMarked
@SuppressWarnings("module") // The modules that share the internal package are built after this one.
module dev.tacit.mpc {
    requires transitive dev.tacit.mpc.kernel;
    requires com.google.common;
    requires io.netty.buffer;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.handler.proxy;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;
    requires org.snakeyaml.engine.v2;

    exports dev.tacit.mpc;
    exports dev.tacit.mpc.library;
    exports dev.tacit.mpc.spi;
    exports dev.tacit.mpc.internal.shared to
            dev.tacit.mpc.aby,
            dev.tacit.mpc.app,
            dev.tacit.mpc.app.circuit,
            dev.tacit.mpc.app.onionpir,
            dev.tacit.mpc.bgp,
            dev.tacit.mpc.contacts,
            dev.tacit.mpc.genome,
            dev.tacit.mpc.launcher,
            dev.tacit.mpc.marketplace,
            dev.tacit.mpc.onionpir,
            dev.tacit.mpc.pir,
            dev.tacit.mpc.proximity,
            dev.tacit.mpc.psi,
            dev.tacit.mpc.sixpack;

    uses dev.tacit.mpc.spi.AdditiveEncryption;
    uses dev.tacit.mpc.spi.CircuitFormat;
    uses dev.tacit.mpc.spi.Messaging;
    uses dev.tacit.mpc.spi.OtSource;
    uses dev.tacit.mpc.spi.Sharing;
    uses dev.tacit.mpc.spi.TripleSource;
    uses dev.tacit.mpc.spi.WireEncryption;
}
