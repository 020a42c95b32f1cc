import org.jspecify.annotations.NullMarked;

/** The circuit app and the compile command. */
@NullMarked
module dev.tacit.mpc.app.circuit {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.circuits;

    opens dev.tacit.mpc.app.circuit.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.app.circuit.internal.CircuitApp;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.app.circuit.internal.CompileCommand,
            dev.tacit.mpc.app.circuit.internal.ProbeCommand;
}
