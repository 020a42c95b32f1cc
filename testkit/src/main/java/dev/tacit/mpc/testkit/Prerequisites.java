package dev.tacit.mpc.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What some tests need from outside the project. Without it a test is skipped, or fails if {@code CI=true}. */
public final class Prerequisites {
    private Prerequisites() {}

    /** Returns a file or directory of the public data sets. */
    public static Path data(String relative) {
        Path path = Path.of(System.getProperty("tacit.data"), relative);
        need(Files.exists(path), path + " is absent; -Dtacit.data names the directory of the public data sets");
        return path;
    }

    /** Returns a program on the PATH. */
    public static Path program(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst();
        need(found.isPresent(), name + " is not installed");
        return found.orElseThrow();
    }

    static void need(boolean present, String reason) {
        if ("true".equals(System.getenv("CI"))) {
            Assertions.assertTrue(present, reason);
        }
        Assumptions.assumeTrue(present, reason);
    }
}
