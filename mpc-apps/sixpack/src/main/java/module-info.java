import org.jspecify.annotations.NullMarked;

/** SIXPACK: a route server that sees neither routes nor policies. */
@NullMarked
module dev.tacit.mpc.sixpack {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.gmw;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.common;
    requires io.netty.transport;
    requires jdk.httpserver;
    requires micrometer.core;
    requires micrometer.registry.prometheus;
    requires org.snakeyaml.engine.v2;
    requires re2j;

    opens dev.tacit.mpc.sixpack.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.sixpack.internal.SixpackApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.sixpack.internal.protocol.ExportAllBenchmark,
            dev.tacit.mpc.sixpack.internal.protocol.SelectBestBenchmark;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.sixpack.internal.SixpackCommand;
}
