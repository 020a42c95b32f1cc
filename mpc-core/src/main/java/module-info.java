import org.jspecify.annotations.NullMarked;

/** Programs, the compiler, the virtual machine, the transport and the plugin interfaces. */
@NullMarked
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

    uses dev.tacit.mpc.spi.AdditiveEncryption;
    uses dev.tacit.mpc.spi.CircuitFormat;
    uses dev.tacit.mpc.spi.Messaging;
    uses dev.tacit.mpc.spi.OtSource;
    uses dev.tacit.mpc.spi.Sharing;
    uses dev.tacit.mpc.spi.TripleSource;
    uses dev.tacit.mpc.spi.WireEncryption;
}
