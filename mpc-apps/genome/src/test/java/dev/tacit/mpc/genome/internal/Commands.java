package dev.tacit.mpc.genome.internal;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs an app or a verb as the command line does. Its main is a server that a test can kill. */
final class Commands {
    final List<String> notices = new CopyOnWriteArrayList<>();
    private final Options options;

    Commands(Options options) {
        this.options = options;
    }

    public static void main(String[] arguments) throws IOException {
        parse(new GenomeCommand(), (Object[]) arguments)
                .run(new Launch(Options.defaults(), Optional.empty(), System.out::println));
    }

    Report app(Optional<Launch.Seat> seat, Object... arguments) throws IOException {
        return parse(new GenomeApp(), arguments).run(new Launch(options, seat, notices::add));
    }

    long count(Object... arguments) throws IOException {
        return (Long) app(Optional.empty(), arguments).result().get("count");
    }

    Map<String, ?> verb(Object... arguments) throws IOException {
        return parse(new GenomeCommand(), arguments)
                .run(new Launch(options, Optional.empty(), notices::add))
                .result();
    }

    private static Task parse(Object root, Object... arguments) {
        String[] words = Stream.of(arguments)
                .flatMap(word -> word instanceof List<?> several ? several.stream() : Stream.of(word))
                .map(String::valueOf)
                .toArray(String[]::new);
        return Iterables.getLast(new CommandLine(root)
                        .setCaseInsensitiveEnumValuesAllowed(true)
                        .parseArgs(words)
                        .asCommandLineList())
                .getCommand();
    }
}
