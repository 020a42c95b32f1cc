package dev.tacit.mpc.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import scala.reflect.ClassTag;

/** A checkpoint's file, read without a cluster. */
class CheckpointFuzzTest extends FuzzTarget {
    private static final Broadcast<SerializableConfiguration> HADOOP =
            new Broadcast<>(0, ClassTag.apply(SerializableConfiguration.class)) {
                private final SerializableConfiguration value = new SerializableConfiguration(new Configuration());

                @Override
                public SerializableConfiguration getValue() {
                    return value;
                }

                @Override
                public void doUnpersist(boolean blocking) {}

                @Override
                public void doDestroy(boolean blocking) {}
            };

    @Override
    protected List<byte[]> seeds() throws IOException {
        store().write("seed", List.of(new byte[16], new byte[] {1, 2, 3})::forEach);
        byte[] seed = Files.readAllBytes(scratch().resolve("seed"));
        store().delete("seed");
        return List.of(seed);
    }

    @Override
    protected void read(byte[] input) throws IOException {
        file("input" + Checkpoint.SHARES, input);
        assertThat(Checkpoint.find(store(), "input", 1)).isPresent();
        assertThat(store().<List<byte[]>>read("input" + Checkpoint.SHARES, Lists::newArrayList))
                .allMatch(block -> block.length < input.length);
    }

    @Override
    protected boolean isRefusal(Exception failure) {
        return failure instanceof UncheckedIOException;
    }

    @Override
    protected int heapMegabytes() {
        return 3000;
    }

    private Store store() {
        return new Store(scratch().toUri().toString(), HADOOP);
    }
}
