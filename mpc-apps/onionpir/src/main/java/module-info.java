import org.jspecify.annotations.NullMarked;

/** OnionPIR's servers and chat page. */
@NullMarked
module dev.tacit.mpc.app.onionpir {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.onionpir;
    requires dev.tacit.mpc.pir;
    requires jakarta.mail;
    requires java.sql;
    requires jdk.httpserver;

    opens dev.tacit.mpc.app.onionpir.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.app.onionpir.internal.OnionPirApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.app.onionpir.internal.LookupBenchmark,
            dev.tacit.mpc.app.onionpir.internal.WriteBenchmark;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.app.onionpir.internal.OnionPirCommand;
}
