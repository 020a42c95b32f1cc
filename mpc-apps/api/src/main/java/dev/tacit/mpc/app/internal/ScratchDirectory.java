package dev.tacit.mpc.app.internal;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary directory that only its owner can enter, and that is deleted with all in it. */
public record ScratchDirectory(Path path) implements AutoCloseable {
    /** Creates one. */
    public static ScratchDirectory create() {
        try {
            return new ScratchDirectory(Files.createTempDirectory("tacit"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
