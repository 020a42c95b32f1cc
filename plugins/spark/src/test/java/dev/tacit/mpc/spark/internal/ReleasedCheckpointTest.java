package dev.tacit.mpc.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.tacit.mpc.testkit.Released;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Opens a file of the scratch directory in format version 1. */
@Tag("long")
class ReleasedCheckpointTest {
    @Test
    void itsAttemptAndBlocksAreRead() {
        SparkConf local = new SparkConf()
                .setMaster("local[1]")
                .setAppName("released")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false");
        try (JavaSparkContext spark = new JavaSparkContext(local)) {
            Store store = new Store(
                    Released.sample("1/spark").toUri().toString(),
                    spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())));
            assertThat(Checkpoint.find(store, "checkpoint", 1).orElseThrow().attempt())
                    .isEqualTo("5a".repeat(32));
            assertThat(store.<byte[]>read("checkpoint" + Checkpoint.SHARES, Iterators::getLast))
                    .containsExactly(1, 2, 3);
        }
    }
}
