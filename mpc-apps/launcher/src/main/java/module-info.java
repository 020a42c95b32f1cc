import org.jspecify.annotations.NullMarked;

/** The command line. It names no app: they are all found as services. */
@NullMarked
module dev.tacit.mpc.launcher {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires java.management;

    opens dev.tacit.mpc.launcher.internal to
            info.picocli;

    uses dev.tacit.mpc.app.App;
    uses dev.tacit.mpc.app.Benchmark;
    uses dev.tacit.mpc.app.Verb;
    uses dev.tacit.mpc.spi.AdditiveEncryption;
    uses dev.tacit.mpc.spi.CircuitFormat;
    uses dev.tacit.mpc.spi.Messaging;
    uses dev.tacit.mpc.spi.OtSource;
    uses dev.tacit.mpc.spi.Sharing;
    uses dev.tacit.mpc.spi.TripleSource;
    uses dev.tacit.mpc.spi.WireEncryption;
}
