package dev.tacit.mpc.circuits.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Subroutine;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.spi.CircuitFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What {@code SavedCircuit} writes: a line for each port, and then Bristol Fashion. */
public final class SavedFormat implements CircuitFormat {
    public static final String MAGIC = "tacit-circuit";
    public static final int VERSION = 1;
    public static final String GATES = "gates";

    private static final int MAX_HEADER = 1 << 24;
    private static final Pattern START = Pattern.compile("(?i)\\ufeff?\\s*" + MAGIC + "\\h+(\\d+)");
    private static final Pattern END = Pattern.compile("(?im)^\\h*" + GATES + "\\h*$");
    private static final Pattern LINE =
            Pattern.compile("(?i)parties\\h+(\\d\\d?)|(input|output)\\h+(u?int)(\\d{1,7})\\h+(-|\\d\\d?)\\h+(.+)");

    private record Ports(List<Circuit.Port> names, List<Type> types) {
        Ports() {
            this(new ArrayList<>(), new ArrayList<>());
        }

        List<Type> unsigned() {
            return types.stream().map(type -> Type.uint(type.width())).toList();
        }
    }

    @Override
    public String name() {
        return "tacit";
    }

    @Override
    public boolean recognizes(String fileName, String start) {
        return START.matcher(start).lookingAt();
    }

    @Override
    public Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException {
        byte[] first = contents.readNBytes(MAX_HEADER);
        String text = new String(first, StandardCharsets.UTF_8);
        Matcher start = START.matcher(text);
        checkArgument(
                start.lookingAt() && start.group(1).equals(Integer.toString(VERSION)),
                "%s:1: is no saved circuit of version %s; compile its source again",
                file,
                VERSION);
        Matcher end = END.matcher(text);
        checkArgument(end.find(), "%s: ends before its gates", file);
        String header = text.substring(0, end.end());
        List<String> lines = header.lines().map(String::strip).toList();
        Ports inputs = new Ports();
        Ports outputs = new Ports();
        OptionalInt parties = OptionalInt.empty();
        for (int i = (int) start.group().lines().count(); i < lines.size() - 1; i++) {
            Matcher line = LINE.matcher(lines.get(i));
            if (!line.matches()) {
                checkArgument(lines.get(i).isEmpty(), "%s:%s: expected a port such as: input uint8 - x", file, i + 1);
            } else if (line.group(1) != null) {
                parties = OptionalInt.of(Integer.parseInt(line.group(1)));
            } else {
                Ports ports = line.group(2).equalsIgnoreCase("input") ? inputs : outputs;
                ports.types.add(
                        new Type(Integer.parseInt(line.group(4)), line.group(3).equalsIgnoreCase("int")));
                ports.names.add(new Circuit.Port(
                        line.group(6),
                        Optional.ofNullable(Ints.tryParse(line.group(5))).map(Party::of)));
            }
        }
        // With the header blanked, the lines of the gates keep their numbers.
        for (int i = Math.min(first.length, header.getBytes(StandardCharsets.UTF_8).length) - 1; i >= 0; i--) {
            first[i] = first[i] == '\n' ? first[i] : (byte) ' ';
        }
        Subroutine gates = new BristolFormat()
                .read(file, new SequenceInputStream(new ByteArrayInputStream(first), contents), Map.of())
                .function();
        checkArgument(
                gates.parameters().equals(inputs.unsigned()) && gates.results().equals(outputs.unsigned()),
                "%s: its ports do not match its gates",
                file);
        Subroutine typed = Subroutine.define(
                inputs.types,
                (builder, in) ->
                        cast(gates.inline(cast(in, inputs.unsigned()).toArray(SecretInt[]::new)), outputs.types));
        return new Circuit(typed, inputs.names, outputs.names, parties);
    }

    private static List<SecretInt> cast(List<SecretInt> values, List<Type> types) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i).to(types.get(i)))
                .toList();
    }
}
