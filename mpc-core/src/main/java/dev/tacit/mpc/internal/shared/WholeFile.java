package dev.tacit.mpc.internal.shared;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;

/** Writes files that appear whole or not at all, also across a crash. */
public final class WholeFile {
    /** What goes into a file. */
    @FunctionalInterface
    public interface Contents {
        /** Writes to a stream, flushing any wrapper of its own and leaving the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    private WholeFile() {}

    /** Creates or replaces a file. */
    public static void write(Path file, Contents contents) throws IOException {
        write(file, "rw-rw-rw-", contents);
    }

    /** Creates or replaces a file that only its owner can read, from its first byte on. */
    public static void writePrivate(Path file, Contents contents) throws IOException {
        write(file, "rw-------", contents);
    }

    /** Deletes a file so that it stays deleted across a crash. Of several callers, only one succeeds. */
    public static void delete(Path file) throws IOException {
        Files.delete(file);
        force(requireNonNull(file.toAbsolutePath().getParent()));
    }

    /** Deletes what crashed writers left in a directory: drafts that have not grown for a day. */
    public static void deleteAbandonedDrafts(Path directory) throws IOException {
        Instant yesterday = Instant.now().minus(Duration.ofDays(1));
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(directory, ".tacit*.part")) {
            for (Path draft : drafts) {
                if (Files.getLastModifiedTime(draft).toInstant().isBefore(yesterday)) {
                    Files.deleteIfExists(draft);
                }
            }
        }
    }

    /** A name is durable only once its directory is, which POSIX systems alone let us ask for. */
    private static void force(Path directory) throws IOException {
        if (isPosix(directory)) {
            try (FileChannel entries = FileChannel.open(directory, StandardOpenOption.READ)) {
                entries.force(true);
            }
        }
    }

    /** The system's own message, as that of a full disk, does not say which file it is about. */
    private static OutputStream naming(Path file, OutputStream draft) {
        return new FilterOutputStream(draft) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                try {
                    out.write(bytes, offset, length);
                } catch (IOException e) {
                    throw new IOException(file + ": " + e.getMessage(), e);
                }
            }
        };
    }

    private static boolean isPosix(Path directory) {
        return directory.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static void write(Path file, String permissionsBeforeUmask, Contents contents) throws IOException {
        Path directory = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(directory)) {
            throw new NoSuchFileException(directory.toString());
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new FileSystemException(file.toString(), null, "is not a regular file");
        }
        Path draft = isPosix(directory)
                ? Files.createTempFile(
                        directory,
                        ".tacit",
                        ".part",
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissionsBeforeUmask)))
                : Files.createTempFile(directory, ".tacit", ".part");
        try {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                OutputStream out = new BufferedOutputStream(naming(file, Channels.newOutputStream(channel)), 1 << 16);
                contents.writeTo(out);
                out.flush();
                channel.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            force(directory);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
