import org.jspecify.annotations.NullMarked;

/** The circuit app and the compile command. */
@NullMarked
@SuppressWarnings("module") // The module that shares the internal package is built after this one.
module dev.tacit.mpc.app.circuit {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.circuits;

    exports dev.tacit.mpc.app.circuit.internal to
            dev.tacit.mpc.app.pfe;

    opens dev.tacit.mpc.app.circuit.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.app.circuit.internal.CircuitApp;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.app.circuit.internal.CompileCommand,
            dev.tacit.mpc.app.circuit.internal.ProbeCommand;
}
