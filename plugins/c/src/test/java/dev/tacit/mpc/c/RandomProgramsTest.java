package dev.tacit.mpc.c;

import dev.tacit.mpc.Circuit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A seeded stream of programs against gcc; {@code -Dprograms=N} makes it longer. */
class RandomProgramsTest {
    @TempDir
    Path directory;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("programs", 24));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void giveWhatGccGives(int seed) throws Exception {
        Path file = Files.writeString(directory.resolve("random" + seed + ".c"), new RandomC(seed).program());
        Circuit circuit = AgainstGcc.read(file, Map.of());
        AgainstGcc.check(file, circuit, "T INPUT_A, INPUT_B", directory, 0, 12, AgainstGcc::plain);
        if (seed % 8 == 0) {
            AgainstGcc.check(file, circuit, "T INPUT_A, INPUT_B", directory, 0, 1, AgainstGcc::secure);
        }
    }
}
