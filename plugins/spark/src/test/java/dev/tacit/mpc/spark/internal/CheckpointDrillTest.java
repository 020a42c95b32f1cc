package dev.tacit.mpc.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tacit.mpc.testkit.DrilledStore;
import dev.tacit.mpc.testkit.FullDiskDrill;
import dev.tacit.mpc.testkit.KillDrill;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of checkpoints under SIGKILL and on a full disk. */
@Tag("long")
class CheckpointDrillTest {
    @TempDir
    Path directory;

    @Test
    void killsLoseNothing() throws Exception {
        KillDrill.run("Spark checkpoints", Checkpoints.class, directory, 4);
    }

    @Test
    void aFullDiskLosesNothing() throws Exception {
        FullDiskDrill.run("Spark checkpoints", Checkpoints.class, directory, 0, 1, 2, 3, 5, 8, 13, 21, 34);
    }

    /** Write n leaves both files of a checkpoint. */
    public static final class Checkpoints implements DrilledStore {
        private static final JavaSparkContext SPARK = new JavaSparkContext(new SparkConf()
                .setMaster("local[1]")
                .setAppName("drill")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false"));

        private Store store;

        @Override
        public void open(Path directory) {
            store = new Store(
                    directory.toUri().toString(),
                    SPARK.broadcast(new SerializableConfiguration(SPARK.hadoopConfiguration())));
        }

        @Override
        public void write(int number) {
            store.write(number + Checkpoint.OPENED, blocks(number)::forEach);
            store.write(number + Checkpoint.SHARES, blocks(number)::forEach);
        }

        @Override
        public Collection<Integer> held(int attempted) {
            List<Integer> held = IntStream.rangeClosed(1, attempted)
                    .filter(number -> Checkpoint.find(store, "" + number, 1).isPresent())
                    .boxed()
                    .toList();
            for (int number : held) {
                for (String kind : List.of(Checkpoint.OPENED, Checkpoint.SHARES)) {
                    assertThat(store.<List<byte[]>>read(number + kind, Lists::newArrayList))
                            .containsExactlyElementsOf(blocks(number));
                }
            }
            return held;
        }

        @Override
        public boolean replaces() {
            return false;
        }

        @Override
        public void close() {}

        private static List<byte[]> blocks(int number) {
            return Collections.nCopies(5, (number + " ").repeat(4000).getBytes(StandardCharsets.UTF_8));
        }
    }
}
