package dev.tacit.mpc.spark.internal;

import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/**
 * A directory that one organisation's driver and executors share. A file appears whole or not at all: {@code TACITSPK},
 * four bytes of version, blocks between their length and their CRC-32C, and a length of -1.
 */
public record Store(String directory, Broadcast<SerializableConfiguration> hadoop) implements Serializable {
    private static final long MAGIC = Longs.fromByteArray("TACITSPK".getBytes(StandardCharsets.US_ASCII));
    private static final int VERSION = 1;
    private static final int END = -1;

    /** Makes a new directory that only its owner can enter. */
    public static Store create(SparkContext context, String parent) {
        try {
            Path path = new Path(parent, "tacit-" + UUID.randomUUID());
            FileSystem files = path.getFileSystem(context.hadoopConfiguration());
            if (!FileSystem.mkdirs(files, path, new FsPermission("700"))) {
                throw new IOException("it cannot be written");
            }
            files.deleteOnExit(path);
            return new Store(
                    files.makeQualified(path).toString(),
                    JavaSparkContext.fromSparkContext(context)
                            .broadcast(new SerializableConfiguration(context.hadoopConfiguration())));
        } catch (IOException e) {
            throw new UncheckedIOException("the scratch directory " + parent + ": " + e.getMessage(), e);
        }
    }

    /** Makes a directory in this one. */
    public Store child(String name) {
        onFile(name, FileSystem::mkdirs);
        return new Store(path(name).toString(), hadoop);
    }

    public void delete() {
        delete(".");
    }

    public void delete(String name) {
        onFile(name, (files, path) -> files.delete(path, true));
    }

    boolean has(String name) {
        return onFile(name, FileSystem::exists);
    }

    /** Writes the blocks that the contents hand over. */
    void write(String name, Consumer<Consumer<byte[]>> contents) {
        onFile(name, (files, path) -> {
            Path draft = path.suffix(".part");
            if (!files.exists(draft.getParent())) {
                throw new IOException(
                        "its directory is not there; the driver and all executors must share the scratch directory");
            }
            // This makes no directories, so a straggler cannot bring back a deleted one without its protection.
            try (DataOutputStream out = files.createFile(draft).build()) {
                out.writeLong(MAGIC);
                out.writeInt(VERSION);
                contents.accept(block -> onFile(name, (same, file) -> {
                    out.writeInt(block.length);
                    out.write(block);
                    out.writeInt(checksum(block));
                    return true;
                }));
                out.writeInt(END);
            } catch (IOException | RuntimeException | FSError e) {
                // Or it would keep a full disk full for the next attempt.
                files.delete(draft, false);
                throw e;
            }
            if (!files.rename(draft, path)) {
                throw new IOException("cannot be put in place");
            }
            return true;
        });
    }

    /** Lends the blocks to a reader, which may stop early. */
    <T> T read(String name, Function<Iterator<byte[]>, T> reader) {
        return onFile(name, (files, path) -> {
            long size = files.getFileStatus(path).getLen();
            try (DataInputStream in = files.open(path)) {
                if (in.readLong() != MAGIC || in.readInt() != VERSION) {
                    throw new IOException("is not of version " + VERSION + "; use one release on all machines");
                }
                return reader.apply(Stream.generate(() -> onFile(name, (same, file) -> block(in, size)))
                        .takeWhile(Optional::isPresent)
                        .map(Optional::orElseThrow)
                        .iterator());
            } catch (NoSuchElementException e) {
                throw new IOException("ends before its last block", e);
            }
        });
    }

    private static Optional<byte[]> block(DataInputStream in, long size) throws IOException {
        int length = in.readInt();
        if (length == END) {
            return Optional.empty();
        }
        if (length >= 0 && length <= size) {
            byte[] block = new byte[length];
            in.readFully(block);
            if (in.readInt() == checksum(block)) {
                return Optional.of(block);
            }
        }
        throw new IOException("is damaged");
    }

    private static int checksum(byte[] block) {
        return Hashing.crc32c().hashBytes(block).asInt();
    }

    private Path path(String name) {
        return new Path(directory, name);
    }

    private <T> T onFile(String name, FileAction<T> action) {
        Path path = path(name);
        try {
            return action.apply(path.getFileSystem(hadoop.value().value()), path);
        } catch (IOException e) {
            throw new UncheckedIOException(path + ": " + e.getMessage(), e);
        } catch (FSError e) {
            // How Hadoop reports a full local disk. As an Error it would pass every handler on its way.
            String problem = Throwables.getRootCause(e).getMessage();
            throw new UncheckedIOException(path + ": " + problem, new IOException(problem, e));
        }
    }

    @FunctionalInterface
    private interface FileAction<T> {
        T apply(FileSystem files, Path path) throws IOException;
    }
}
