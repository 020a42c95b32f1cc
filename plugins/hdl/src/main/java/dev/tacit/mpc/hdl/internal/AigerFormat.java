package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.spi.CircuitFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Biere's AIGER, in its ASCII and its binary form. The setting {@code widths} groups inputs that have no names. A literal is twice a variable, plus one if it is inverted. */
public final class AigerFormat implements CircuitFormat {
    private static final Pattern HEADER = Pattern.compile("(?i)\\ufeff?\\s*a[ai]g\\h+\\d");
    private static final Pattern SYMBOL = Pattern.compile("(?i)([io]\\d+)\\s+(.+)");

    @Override
    public String name() {
        return "aiger";
    }

    @Override
    public boolean recognizes(String fileName, String start) {
        return HEADER.matcher(start).lookingAt();
    }

    @Override
    public Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException {
        return new Reading(file, ByteBuffer.wrap(SourceFile.read(file, contents))).circuit(settings.get("widths"));
    }

    /** One pass over one file. */
    private static final class Reading {
        private final Path file;
        private final ByteBuffer bytes;
        private final Nets nets = new Nets(variable -> "literal " + 2 * variable);
        private int line;
        private int greatest = Nets.MAX_NETS;

        Reading(Path file, ByteBuffer bytes) {
            this.file = file;
            this.bytes = bytes;
        }

        Circuit circuit(@Nullable String widths) {
            String header = nextLine();
            checkArgument(HEADER.matcher(header).lookingAt(), "%s: expected aag or aig, then M I L O A", where());
            boolean binary = Ascii.toLowerCase(header).startsWith("aig");
            int[] counts = numbers(header.substring(3), 5, 9);
            if (counts[2] > 0) {
                throw SourceFile.stateful(where());
            }
            checkArgument(
                    IntStream.of(counts).skip(5).sum() == 0,
                    "%s: has properties for a model checker; write them as outputs",
                    where());
            checkArgument(counts[1] + counts[4] <= counts[0], "%s: has more inputs and ANDs than variables", where());
            checkArgument(
                    Math.max(counts[1], counts[3]) <= Type.MAX_WIDTH,
                    "%s: a circuit has at most %s input bits, and as many output bits",
                    where(),
                    Type.MAX_WIDTH);
            greatest = 2 * counts[0] + 1;
            nets.fix(where(), 0, GateList.FALSE);
            List<String> names = inputNames(widths, counts[1]);
            List<Buses.Pin> inputs = new ArrayList<>();
            for (int i = 0; i < counts[1]; i++) {
                int variable = binary ? i + 1 : variable(numbers(nextLine(), 1, 1)[0]);
                inputs.add(new Buses.Pin(where(), names.get(i), variable));
            }
            List<Buses.Pin> outputs = new ArrayList<>();
            for (int i = 0; i < counts[3]; i++) {
                int literal = numbers(nextLine(), 1, 1)[0];
                outputs.add(new Buses.Pin(where(), "out0[" + i + "]", -1 - i));
                and(-1 - i, literal, GateList.TRUE);
            }
            for (int i = 0; i < counts[4]; i++) {
                int[] gate = binary ? binaryGate(2 * (counts[1] + i + 1)) : numbers(nextLine(), 3, 3);
                and(variable(gate[0]), gate[1], gate[2]);
            }
            Map<String, String> symbols = symbols();
            return Buses.circuit(file, nets, named(inputs, "i", symbols), named(outputs, "o", symbols));
        }

        /** Names the bits in0[0], in0[1], ..., and moves on to in1 where the widths say. */
        private List<String> inputNames(@Nullable String widths, int count) {
            int[] sizes = widths == null
                    ? new int[] {count}
                    : Splitter.on(',')
                            .trimResults()
                            .splitToStream(widths)
                            .mapToInt(width -> Objects.requireNonNullElse(Ints.tryParse(width), -1))
                            .toArray();
            checkArgument(
                    IntStream.of(sizes).allMatch(size -> size >= 0)
                            && IntStream.of(sizes).asLongStream().sum() == count,
                    "%s: has %s input bits, so the widths must add up to that",
                    file,
                    count);
            return IntStream.range(0, sizes.length)
                    .boxed()
                    .flatMap(port -> IntStream.range(0, sizes[port]).mapToObj(bit -> "in" + port + "[" + bit + "]"))
                    .toList();
        }

        private void and(int net, int left, int right) {
            nets.drive(
                    where(),
                    net,
                    new int[] {left / 2, right / 2},
                    in -> nets.gates.and(nets.gates.xor(in[0], left % 2), nets.gates.xor(in[1], right % 2)));
        }

        private int[] binaryGate(int output) {
            long left = output - delta();
            long right = left - delta();
            checkArgument(right >= 0, "%s: the AND of literal %s is damaged", file, output);
            return new int[] {output, (int) left, (int) right};
        }

        /** Seven bits a byte, the lowest first; a set top bit means that more follow. */
        private long delta() {
            long value = 0;
            for (int shift = 0; ; shift += 7) {
                checkArgument(
                        bytes.hasRemaining() && shift < Integer.SIZE, "%s: its ANDs are cut off or damaged", file);
                byte next = bytes.get();
                value |= (next & 0x7fL) << shift;
                if (next >= 0) {
                    return value;
                }
            }
        }

        private Map<String, String> symbols() {
            Map<String, String> symbols = new HashMap<>();
            for (String text = rawLine(); text != null && !text.equalsIgnoreCase("c"); text = rawLine()) {
                Matcher symbol = SYMBOL.matcher(text);
                checkArgument(
                        symbol.matches(),
                        "%s: expected a name such as i0 x, or c; are the header's counts right?",
                        where());
                symbols.put(Ascii.toLowerCase(symbol.group(1)), symbol.group(2));
            }
            return symbols;
        }

        private static List<Buses.Pin> named(List<Buses.Pin> pins, String kind, Map<String, String> symbols) {
            return IntStream.range(0, pins.size())
                    .mapToObj(i -> new Buses.Pin(
                            pins.get(i).where(),
                            symbols.getOrDefault(kind + i, pins.get(i).name()),
                            pins.get(i).net()))
                    .toList();
        }

        private int variable(int literal) {
            checkArgument(
                    literal >= 2 && literal % 2 == 0, "%s: only an even literal from 2 on can be defined", where());
            return literal / 2;
        }

        private int[] numbers(String text, int least, int most) {
            int[] numbers = Splitter.on(CharMatcher.whitespace())
                    .omitEmptyStrings()
                    .splitToStream(text)
                    .mapToInt(field -> Objects.requireNonNullElse(Ints.tryParse(field), -1))
                    .toArray();
            checkArgument(
                    numbers.length >= least
                            && numbers.length <= most
                            && IntStream.of(numbers).allMatch(number -> number >= 0 && number <= greatest),
                    "%s: expected %s of the numbers from 0 to %s",
                    where(),
                    least,
                    greatest);
            return numbers;
        }

        private String nextLine() {
            String text = rawLine();
            if (text == null) {
                throw new IllegalArgumentException(where() + ": the file ends before all that its header promises");
            }
            return text;
        }

        /** Returns the next line that is not blank. */
        private @Nullable String rawLine() {
            while (bytes.hasRemaining()) {
                int start = bytes.position();
                int end = start;
                while (end < bytes.limit() && bytes.get(end) != '\n' && bytes.get(end) != '\r') {
                    end++;
                }
                boolean pair = end + 1 < bytes.limit() && bytes.get(end) == '\r' && bytes.get(end + 1) == '\n';
                bytes.position(Math.min(end + (pair ? 2 : 1), bytes.limit()));
                line++;
                String text = new String(bytes.array(), start, end - start, StandardCharsets.UTF_8).strip();
                if (!text.isEmpty()) {
                    return text;
                }
            }
            return null;
        }

        private String where() {
            return file + ":" + line;
        }
    }
}
