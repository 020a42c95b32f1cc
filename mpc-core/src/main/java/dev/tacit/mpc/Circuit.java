package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.spi.CircuitFormat;
import dev.tacit.mpc.spi.Plugins;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * A function with named ports, as a file describes it. Call the function inside any program, or run it by itself as
 * {@link #program}. Immutable.
 *
 * @param inputs one per parameter
 * @param outputs one per result
 * @param parties how many parties it is for, if the file says
 */
public record Circuit(Subroutine function, List<Port> inputs, List<Port> outputs, OptionalInt parties) {
    private static final int START_BYTES = 1 << 16;

    /**
     * An input or output. Immutable.
     *
     * @param party who supplies it or alone learns it, if the file says
     */
    public record Port(String name, Optional<Party> party, Notation notation) {
        /** Describes a port of plain bits. */
        public Port(String name, Optional<Party> party) {
            this(name, party, Notation.BITS);
        }

        /** Returns the name that users know: that of the variable, if the port is part of one. */
        public String variable() {
            return notation == Notation.BITS ? name : name.replaceFirst("[.\\[].*", "");
        }
    }

    /**
     * How users write the value of a port. One of numbers is named by its path through a variable, with the lengths of the
     * arrays on the way, as in {@code INPUT_A.rows[50].key}. Its lanes are the elements, with the last index running fastest.
     */
    public enum Notation {
        /** One word. */
        BITS,
        /** Integers. */
        INTEGERS,
        /** IEEE 754 numbers of 32 or 64 bits. */
        FLOATS
    }

    /** Checks that the ports match the function. */
    public Circuit {
        checkArgument(
                inputs.size() == function.parameters().size()
                        && outputs.size() == function.results().size(),
                "every parameter and result needs one port");
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
    }

    /** Names a function's ports {@code in0}, {@code in1}, ... and {@code out0}, {@code out1}, ... */
    public static Circuit of(Subroutine function) {
        return new Circuit(
                function,
                numbered("in", function.parameters().size()),
                numbered("out", function.results().size()),
                OptionalInt.empty());
    }

    /** Reads a file in any installed {@link CircuitFormat}, through gzip if its name ends in {@code .gz}. */
    public static Circuit read(Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                InputStream contents = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return read(file, contents, Map.of());
        }
    }

    /**
     * Reads the uncompressed contents of a file, and leaves the stream open.
     *
     * @param settings {@code format} names the format, where it is not to be recognized; the others are the format's
     * @throws IllegalArgumentException naming the file and the line, if the contents are at fault
     */
    public static Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException {

        byte[] start = contents.readNBytes(START_BYTES);
        checkArgument(start.length > 0, "%s: is empty", file);
        String text = new String(start, StandardCharsets.UTF_8);
        String name = settings.get("format");
        CircuitFormat format = name != null
                ? Plugins.named(CircuitFormat.class, name)
                : Plugins.all(CircuitFormat.class).stream()
                        .filter(each -> each.recognizes(String.valueOf(file.getFileName()), text))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(
                                file + ": does not start like UTF-8 text in any of the circuit formats "
                                        + Plugins.all(CircuitFormat.class).stream()
                                                .map(CircuitFormat::name)
                                                .sorted()
                                                .toList()));
        return format.read(file, new SequenceInputStream(new ByteArrayInputStream(start), contents), settings);
    }

    /** Returns this circuit with an input supplied, or an output learned, by one party alone. */
    public Circuit assign(String port, Party party) {
        List<String> names = Stream.concat(inputs.stream(), outputs.stream())
                .map(Port::variable)
                .distinct()
                .toList();
        checkArgument(names.contains(port), "the circuit has no port %s, only %s", port, names);
        UnaryOperator<Port> assigned =
                each -> each.variable().equals(port) ? new Port(each.name, Optional.of(party), each.notation) : each;
        return new Circuit(
                function,
                inputs.stream().map(assigned).toList(),
                outputs.stream().map(assigned).toList(),
                parties);
    }

    /** Returns the program that runs it. Unless a port says otherwise, input i is from party i mod n and outputs go to all. */
    public Program program(int partyCount) {
        checkArgument(
                partyCount >= 2 && partyCount <= Party.MAX_PARTIES,
                "a computation has 2 to 32 parties, not %s",
                partyCount);
        checkArgument(
                parties.orElse(partyCount) == partyCount,
                "the circuit is for %s parties, not %s",
                parties.orElse(0),
                partyCount);
        List<Type> types = function.parameters();
        return Program.build(p -> {
            List<SecretInt> results = function.inline(IntStream.range(0, inputs.size())
                    .mapToObj(i -> p.input(
                            inputs.get(i).name(),
                            inputs.get(i).party().orElse(Party.of(i % partyCount)),
                            types.get(i),
                            function.parameterLanes(i)))
                    .toArray(SecretInt[]::new));
            for (int i = 0; i < outputs.size(); i++) {
                p.output(
                        outputs.get(i).name(),
                        results.get(i),
                        outputs.get(i).party().stream().toArray(Party[]::new));
            }
        });
    }

    private static List<Port> numbered(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Port(prefix + i, Optional.empty()))
                .toList();
    }
}
