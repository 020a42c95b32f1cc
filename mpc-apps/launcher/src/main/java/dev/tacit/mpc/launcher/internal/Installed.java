package dev.tacit.mpc.launcher.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.Verb;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** The plugins on the class path and in the directories of {@code --plugin-dir}. */
final class Installed {
    private Installed() {}

    /** Makes the jars of the directories visible to this thread and to those that it starts. */
    static void addDirectories(List<String> directories) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String directory : directories) {
            checkArgument(Files.isDirectory(Path.of(directory)), "--plugin-dir %s: not a directory", directory);
            try (Stream<Path> files = Files.list(Path.of(directory))) {
                for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                        .sorted()
                        .toList()) {
                    jars.add(jar.toUri().toURL());
                }
            }
        }
        if (!jars.isEmpty()) {
            Thread.currentThread()
                    .setContextClassLoader(new URLClassLoader(jars.toArray(URL[]::new), Main.class.getClassLoader()));
        }
    }

    static List<App> apps() {
        return sorted(ServiceLoader.load(App.class), App::name);
    }

    static List<Benchmark> benchmarks() {
        return sorted(ServiceLoader.load(Benchmark.class), Benchmark::name);
    }

    static List<Verb> verbs() {
        return sorted(ServiceLoader.load(Verb.class), Installed::name);
    }

    static String name(Verb verb) {
        return description(verb.getClass()).name();
    }

    static Command description(Class<?> command) {
        return requireNonNull(command.getAnnotation(Command.class));
    }

    private static <T> List<T> sorted(Iterable<T> plugins, Function<T, String> name) {
        return ImmutableList.sortedCopyOf(Comparator.comparing(name), plugins);
    }
}
