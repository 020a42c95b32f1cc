package dev.tacit.mpc.sparkjobs.internal;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.spark.JointSession;
import dev.tacit.mpc.spark.Partitioning;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What makes a Spark application one of the two parties. */
final class ClusterOptions {
    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Option(
            names = "--scratch",
            paramLabel = "DIR",
            required = true,
            description = "A directory that this driver and its executors share, for staged inputs and checkpoints.")
    private String scratch;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description = "The same on both sides, and at least the task slots. Default: ${DEFAULT-VALUE}.")
    private int partitions = 8;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for the other side. Default: ${DEFAULT-VALUE}.")
    private long timeout = 300;

    @Option(
            names = "--setting",
            paramLabel = "NAME=VALUE",
            description = "A choice of a plugin, such as ot=silent. Both sides must make it.")
    private Map<String, String> settings = new HashMap<>();

    Launch.Seat seat() throws IOException {
        return seatOptions.seat().orElseThrow(() -> new IllegalArgumentException("give --network and --party"));
    }

    String scratch() {
        return scratch;
    }

    Partitioning partitioning(String key, int batch) {
        return new Partitioning(key, partitions, batch);
    }

    /** Returns options under which connecting compares some public terms of the job. */
    Options options(Map<String, String> terms) {
        Options options = Options.defaults().withTimeout(Duration.ofSeconds(timeout));
        for (Map.Entry<String, String> term : Iterables.concat(settings.entrySet(), terms.entrySet())) {
            options = options.withSetting(term.getKey(), term.getValue());
        }
        return options;
    }

    JointSession open(SparkSession spark, Launch.Seat seat, Map<String, String> terms) {
        return JointSession.open(spark, seat.network(), seat.identity(), options(terms), scratch);
    }
}
