package dev.tacit.mpc.sparkjobs.internal;

import dev.tacit.mpc.Shares;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The researcher's last part of a {@link GenomeScan}. */
@Command(
        name = "genome-answer",
        description = "As a researcher, combine the servers' shares of the answer.",
        footer = Main.EXAMPLE + "genome-answer east.answer west.answer")
final class GenomeAnswerJob implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", arity = "2", description = "Each server's file from genome-scan.")
    private List<Path> files;

    @Override
    public Integer call() throws IOException {
        long count = GenomeScan.open(List.of(Shares.read(files.get(0)), Shares.read(files.get(1))));
        spec.commandLine()
                .getOut()
                .println("Matching patients: " + count + (count > 0 ? "" : ", or no more than the servers' threshold"));
        return 0;
    }
}
