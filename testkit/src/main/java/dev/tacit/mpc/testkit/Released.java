package dev.tacit.mpc.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The samples of stored formats that every later release must open. */
public final class Released {
    private Released() {}

    /** Returns a file or directory under {@code compatibility}, to be read only. */
    public static Path sample(String relative) {
        return Path.of(System.getProperty("tacit.root"), "compatibility", relative);
    }

    /** Copies what is in a directory of samples, for a reader that also writes. */
    public static void copy(String relative, Path target) throws IOException {
        Path source = sample(relative);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = target.resolve(source.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }
}
