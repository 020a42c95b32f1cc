package dev.tacit.mpc.sparkjobs.internal;

import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.internal.UsageErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import org.apache.spark.sql.AnalysisException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry of {@code spark-jobs.jar}. Its exit statuses are those of the command line. */
@Command(
        name = "spark-submit spark-jobs.jar",
        description = "Secure computations between two Spark clusters.",
        subcommands = {
            ScoreJob.class,
            GenomeShareJob.class,
            GenomeAskJob.class,
            GenomeScanJob.class,
            GenomeAnswerJob.class,
            BenchJob.class
        })
public final class Main {
    static final String EXAMPLE = "%nExample:%n  spark-submit spark-jobs.jar ";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show the trace of an error.")
    boolean verbose;

    private Main() {}

    public static void main(String[] args) {
        int status = commands().execute(args);
        // YARN takes any exit, even with 0, for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    static CommandLine commands() {
        Main main = new Main();
        return new CommandLine(main)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, args) -> {
                    failure.getCommandLine()
                            .getErr()
                            .println("error: " + UsageErrors.describe(failure) + "; try --help");
                    return 2;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    String message = failure instanceof NoSuchFileException missing
                            ? missing.getFile() + ": no such file or directory"
                            : failure.getMessage();
                    command.getErr().println("error: " + message);
                    if (main.verbose) {
                        failure.printStackTrace(command.getErr());
                    }
                    return status(failure);
                });
    }

    private static int status(Exception failure) {
        if (failure instanceof PeerException) {
            return 3;
        }
        boolean users = failure instanceof IllegalArgumentException
                || failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof AnalysisException;
        return users ? 2 : 1;
    }
}
