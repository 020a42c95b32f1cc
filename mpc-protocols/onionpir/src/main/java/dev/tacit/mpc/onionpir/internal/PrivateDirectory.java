package dev.tacit.mpc.onionpir.internal;

import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** A directory that only its owner can enter, and that one process uses at a time. */
public final class PrivateDirectory {
    private PrivateDirectory() {}

    /** Creates it if need be, and holds it until the result is closed. */
    public static FileChannel lock(Path directory) throws IOException {
        Files.createDirectories(directory);
        if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        }
        FileChannel file =
                FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (file.tryLock() != null) {
                WholeFile.deleteAbandonedDrafts(directory);
                return file;
            }
        } catch (OverlappingFileLockException inThisProcess) {
            file.close();
        }
        file.close();
        throw new IOException(directory + ": is in use by another client or server; stop that first");
    }
}
