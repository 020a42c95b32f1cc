import org.jspecify.annotations.NullMarked;

/** Private function evaluation on the command line, and benchmarks of additive encryption. */
@NullMarked
module dev.tacit.mpc.app.pfe {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.app.circuit;
    requires dev.tacit.mpc.arithmetic;
    requires dev.tacit.mpc.pfe;

    opens dev.tacit.mpc.app.pfe.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.app.pfe.internal.PfeApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.app.pfe.internal.PfeBenchmark.Ec,
            dev.tacit.mpc.app.pfe.internal.PfeBenchmark.Bfv,
            dev.tacit.mpc.app.pfe.internal.PfeBenchmark.Djn;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.app.pfe.internal.TripleTable;
}
