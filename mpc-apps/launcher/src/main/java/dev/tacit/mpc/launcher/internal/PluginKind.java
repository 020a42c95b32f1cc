package dev.tacit.mpc.launcher.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.Verb;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.CircuitFormat;
import dev.tacit.mpc.spi.Messaging;
import dev.tacit.mpc.spi.OtSource;
import dev.tacit.mpc.spi.Plugin;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.TripleSource;
import dev.tacit.mpc.spi.WireEncryption;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import picocli.CommandLine.Command;

/** A service that jars can provide, with the word for it in {@code info} and the way to name a provider. */
record PluginKind<T>(String label, Class<T> service, Function<T, String> nameOf) {
    static final PluginKind<App> APP = of("app", App.class);
    static final PluginKind<Benchmark> BENCHMARK = of("benchmark", Benchmark.class);
    static final PluginKind<Verb> COMMAND = new PluginKind<>(
            "command", Verb.class, verb -> described(verb.getClass()).name());
    static final List<PluginKind<?>> ALL = List.of(
            of("sharing", Sharing.class),
            of("ot", OtSource.class),
            of("triples", TripleSource.class),
            of("encryption", AdditiveEncryption.class),
            of("pfe", WireEncryption.class),
            of("messaging", Messaging.class),
            of("format", CircuitFormat.class),
            APP,
            COMMAND,
            BENCHMARK);

    private static <T extends Plugin> PluginKind<T> of(String label, Class<T> service) {
        return new PluginKind<>(label, service, Plugin::name);
    }

    static Command described(Class<?> command) {
        return requireNonNull(command.getAnnotation(Command.class), command.getName() + " has no @Command");
    }

    /** Returns the installed providers, by name. */
    List<T> installed() {
        return ImmutableList.sortedCopyOf(Comparator.comparing(nameOf), ServiceLoader.load(service));
    }
}
