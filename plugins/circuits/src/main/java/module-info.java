import org.jspecify.annotations.NullMarked;

/** Reads the Bristol formats, ABY's, Fairplay's and that of Choi et al., writes Bristol Fashion, and saves circuits. */
@NullMarked
module dev.tacit.mpc.circuits {
    requires transitive dev.tacit.mpc;
    requires com.google.common;

    exports dev.tacit.mpc.circuits;

    provides dev.tacit.mpc.spi.CircuitFormat with
            dev.tacit.mpc.circuits.internal.AbyFormat,
            dev.tacit.mpc.circuits.internal.BristolFormat,
            dev.tacit.mpc.circuits.internal.ChoiFormat,
            dev.tacit.mpc.circuits.internal.SavedFormat,
            dev.tacit.mpc.circuits.internal.ShdlFormat;
}
