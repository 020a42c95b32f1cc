import org.jspecify.annotations.NullMarked;

/** Federated queries for genomic variants, over cohorts that two servers hold as secret shares. */
@NullMarked
module dev.tacit.mpc.genome {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.fss;
    requires dev.tacit.mpc.gmw;
    requires htsjdk;
    requires jdk.httpserver;

    opens dev.tacit.mpc.genome.internal to
            info.picocli;
    opens dev.tacit.mpc.genome.internal.cohort to
            com.fasterxml.jackson.databind;
    opens dev.tacit.mpc.genome.internal.engine to
            com.fasterxml.jackson.databind;
    opens dev.tacit.mpc.genome.internal.federation to
            com.fasterxml.jackson.databind;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.genome.internal.GenomeApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.genome.internal.GenomeBenchmark.Indexed,
            dev.tacit.mpc.genome.internal.GenomeBenchmark.Scan;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.genome.internal.GenomeCommand;
}
