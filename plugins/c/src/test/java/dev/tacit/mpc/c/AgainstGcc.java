package dev.tacit.mpc.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compiles a file twice, with this compiler and with gcc, and compares the outputs on random inputs. */
final class AgainstGcc {
    private AgainstGcc() {}

    static Circuit read(Path file, Map<String, String> settings) throws IOException {
        Prerequisites.program("cpp");
        try (InputStream contents = Files.newInputStream(file)) {
            return Circuit.read(file, contents, settings);
        }
    }

    /** Runs a function of parameters {@code INPUT_A} and {@code INPUT_B}, whose types are named, on values below a bound. */
    static void check(
            Path file,
            Circuit circuit,
            String declarations,
            Path scratch,
            long bound,
            int runs,
            BiFunction<Program, Map<String, Values>, Outputs> runner,
            String... flags)
            throws Exception {
        Program program = circuit.program(2);
        Random random = new Random(file.getFileName().toString().hashCode());
        StringBuilder driver = new StringBuilder("#include \"" + file.toAbsolutePath() + "\"\n#include <stdio.h>\n"
                + "int main(void) { static " + declarations.replace(";", "; static ")
                + "; long long n; for (int run = 0; run < " + runs + "; run++) {\n");
        circuit.inputs()
                .forEach(port ->
                        driver.append(each(port.name(), "scanf(\"%lld\", &n); __builtin_memcpy(&@, &n, sizeof @);")));
        driver.append("__auto_type result = mpc_main(INPUT_A, INPUT_B);\n");
        List<Circuit.Port> outputs = circuit.outputs().stream()
                .filter(port -> !port.name().startsWith(Outputs.FAILURE))
                .toList();
        outputs.forEach(port -> driver.append(each(
                port.name().replaceFirst("return", "result"),
                "n = 0; __builtin_memcpy(&n, &@, sizeof @); printf(\"%llu\\n\", n);")));
        List<String> given = new ArrayList<>();
        List<String> got = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            Map<String, Values> inputs = new LinkedHashMap<>();
            for (int i = 0; i < circuit.inputs().size(); i++) {
                Program.Input input = program.inputs().get(i);
                Values values = sample(random, input, circuit.inputs().get(i).notation(), bound);
                inputs.put(input.name(), values);
                values.toList().forEach(lane -> given.add(Long.toString(lane.longValue())));
            }
            Outputs results = runner.apply(program, inputs);
            for (Circuit.Port port : outputs) {
                Values values = results.get(port.name());
                values.toList()
                        .forEach(lane -> got.add(
                                Type.uint(values.type().width()).wrap(lane).toString()));
            }
        }
        Path binary = scratch.resolve("driver");
        List<String> gcc = new ArrayList<>(
                List.of(Prerequisites.program("gcc").toString(), "-w", "-fwrapv", "-ffp-contract=off", "-fno-builtin"));
        gcc.addAll(List.of(flags));
        gcc.addAll(List.of(
                Files.writeString(scratch.resolve("driver.c"), driver + "}}\n").toString(),
                "-o",
                binary.toString(),
                "-lm"));
        output(new ProcessBuilder(gcc));
        String want = output(new ProcessBuilder(binary.toString())
                .redirectInput(Files.write(scratch.resolve("given"), given).toFile()));
        assertThat(got)
                .as("outputs of %s", file)
                .isNotEmpty()
                .isEqualTo(want.lines().toList());
    }

    static Outputs plain(Program program, Map<String, Values> values) {
        return program.evaluate(inputs(program, values, owner -> true));
    }

    static Outputs secure(Program program, Map<String, Values> values) {
        return Loopback.run(
                        2,
                        Options.defaults().withInsecurePlaintext(),
                        session -> session.run(program, inputs(program, values, session.me()::equals)))
                .get(0);
    }

    private static Inputs inputs(Program program, Map<String, Values> values, Predicate<Party> wanted) {
        Inputs inputs = Inputs.none();
        for (Program.Input input : program.inputs()) {
            inputs = wanted.test(input.owner().orElseThrow())
                    ? inputs.and(input.name(), values.get(input.name()))
                    : inputs;
        }
        return inputs;
    }

    /** A bound of 0 mixes small numbers, any bits, and the ends of the type. */
    private static Values sample(Random random, Program.Input input, Circuit.Notation notation, long bound) {
        Type type = input.type();
        if (notation == Circuit.Notation.FLOATS) {
            return (type.width() == 32 ? FloatType.BINARY32 : FloatType.BINARY64)
                    .encode(random.doubles(input.lanes(), -1000, 1000).toArray());
        }
        return Values.of(
                type,
                Stream.generate(() -> bound > 0
                                ? random.nextLong(-bound, bound)
                                : switch (random.nextInt(4)) {
                                    case 0 -> random.nextLong();
                                    case 1 -> (1L << type.width() - 1) - random.nextInt(2);
                                    default -> random.nextLong(-4, 9);
                                })
                        .limit(input.lanes())
                        .map(value -> type.wrap(BigInteger.valueOf(value)))
                        .toList());
    }

    private static String each(String path, String statement) {
        StringBuilder loops = new StringBuilder();
        String element = Pattern.compile("\\[(\\d+)]").matcher(path).replaceAll(length -> {
            loops.append("for (int i# = 0; i# < %s; i#++) "
                    .formatted(length.group(1))
                    .replace("#", "" + length.start()));
            return "[i" + length.start() + "]";
        });
        return loops + "{ " + statement.replace("@", element) + " }\n";
    }

    private static String output(ProcessBuilder command) throws Exception {
        Process process = command.redirectErrorStream(true).start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as("%s: %s", command.command(), text).isZero();
        return text;
    }
}
