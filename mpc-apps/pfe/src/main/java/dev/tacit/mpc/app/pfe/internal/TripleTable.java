package dev.tacit.mpc.app.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.Verb;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.TripleSource;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures every source of triples at every width, as table 3.1 of Demmler's thesis does. */
@Command(
        name = "bench-triples",
        description = {
            "Time one multiplication triple from each source, and verify products made with them.",
            "Two parties run on loopback. Key generation, tables and base OTs are not timed."
        },
        footer = "%nExample:%n  java -jar mpc-cli.jar bench-triples --source dgk --modulus-bits 2048,3072")
public final class TripleTable implements Verb, Task {
    private static final int FIRST_COUNT = 128;
    private static final int MAX_COUNT = 100_000;

    @Option(names = "--source", paramLabel = "NAME", split = ",", description = "Default: all that are installed.")
    private List<String> sources = new ArrayList<>();

    @Option(names = "--width", paramLabel = "BITS", split = ",", description = "Default: 8,16,32,64.")
    private List<Integer> widths = List.of(8, 16, 32, 64);

    @Option(names = "--modulus-bits", paramLabel = "BITS", split = ",", description = "Default: 3072.")
    private List<Integer> moduli = List.of(3072);

    @Option(
            names = "--millis",
            paramLabel = "N",
            description = "Double the triples, up to 100,000, until they take this long. Default: 2000.")
    private long millis = 2000;

    /** One figure of the table. */
    private record Measured(int triples, double bytes, double micros) {}

    @Override
    public Report run(Launch launch) {
        widths.forEach(width -> checkArgument(width >= 1 && width <= Long.SIZE, "--width lies between 1 and 64"));
        List<TripleSource> installed = Plugins.all(TripleSource.class);
        List<TripleSource> chosen = sources.isEmpty()
                ? installed
                : sources.stream()
                        .map(name -> Plugins.named(TripleSource.class, name))
                        .toList();
        List<Map<String, Object>> rows = new ArrayList<>();
        List<String> lines = new ArrayList<>(List.of("source     modulus  width  triples    bytes  microseconds"));
        try (Progress progress = new Progress("Measuring", (long) chosen.size() * moduli.size() * widths.size())) {
            for (int modulus : moduli) {
                for (TripleSource source : chosen) {
                    Options options = launch.options()
                            .withSetting("triples", source.name())
                            .withSetting("triples.bits", "" + modulus);
                    List<Session> sessions = Loopback.open(2, options);
                    try {
                        for (int width : widths) {
                            Measured figure = measure(sessions, Type.uint(width));
                            rows.add(ImmutableMap.of(
                                    "source",
                                    source.name(),
                                    "modulusBits",
                                    modulus,
                                    "width",
                                    width,
                                    "triples",
                                    figure.triples,
                                    "bytes",
                                    figure.bytes,
                                    "micros",
                                    figure.micros));
                            lines.add(String.format(
                                    Locale.ROOT,
                                    "%-10s %7d %6d %,8d %,8.0f %,13.1f",
                                    source.name(),
                                    modulus,
                                    width,
                                    figure.triples,
                                    figure.bytes,
                                    figure.micros));
                            progress.advance(1);
                        }
                    } finally {
                        sessions.forEach(Session::close);
                    }
                }
            }
        }
        return Report.of(Map.of("rows", rows), lines);
    }

    /** The shorter runs make the keys and warm the JIT up. */
    private Measured measure(List<Session> sessions, Type type) {
        Measured figure = measure(sessions, type, FIRST_COUNT);
        do {
            figure = measure(sessions, type, Math.min(MAX_COUNT, 2 * figure.triples));
        } while (figure.triples < MAX_COUNT && figure.triples * figure.micros < millis * 1e3);
        return figure;
    }

    private static Measured measure(List<Session> sessions, Type type, int count) {
        Program program = Program.build(p -> p.output(
                "product",
                p.input("x0", Party.of(0), type, count)
                        .in(Arithmetic.SHARING)
                        .multiply(p.input("x1", Party.of(1), type, count))));
        program.cost(2);
        long start = System.nanoTime();
        List<Stats> setups = onEach(sessions, session -> session.prepare(program, 1));
        long nanos = System.nanoTime() - start;
        verify(sessions, program, type, count);
        return new Measured(count, (double) Report.together(setups).bytes() / count, nanos / 1e3 / count);
    }

    private static void verify(List<Session> sessions, Program program, Type type, int count) {
        Random random = new Random();
        List<Values> factors = Stream.generate(() -> Values.of(
                        type,
                        Stream.generate(() -> new BigInteger(type.width(), random))
                                .limit(count)
                                .toList()))
                .limit(2)
                .toList();
        Values expected = program.evaluate(Inputs.of("x0", factors.get(0)).and("x1", factors.get(1)))
                .get("product");
        List<Outputs> results = onEach(
                sessions,
                session -> session.run(
                        program,
                        Inputs.of(
                                "x" + session.me().index(),
                                factors.get(session.me().index()))));
        checkState(
                results.stream().allMatch(outputs -> outputs.get("product").equals(expected)),
                "the triples gave a wrong product");
    }

    private static <T> List<T> onEach(List<Session> sessions, Function<Session, T> role) {
        return Loopback.runRoles(sessions.stream()
                .<Supplier<T>>map(session -> () -> role.apply(session))
                .toList());
    }
}
