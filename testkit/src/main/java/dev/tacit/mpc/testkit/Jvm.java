package dev.tacit.mpc.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A finished run of a main class in a JVM of its own, on the tests' class path.
 *
 * @param output standard output and standard error together
 */
public record Jvm(int status, String output) {
    /** Runs a class with JVM options and arguments, and waits for it. */
    public static Jvm run(List<String> options, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        return finish(start(options, main, arguments));
    }

    static Jvm finish(Process process) throws IOException, InterruptedException {
        try {
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Jvm(process.waitFor(), output);
        } finally {
            process.destroyForcibly();
        }
    }

    /** Starts a class, with standard error joined to its output. The caller ends it. */
    public static Process start(List<String> options, Class<?> main, String... arguments) {
        try {
            return new ProcessBuilder(command(options, main, arguments))
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> command(List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return command;
    }
}
