package dev.tacit.mpc.c;

import dev.tacit.mpc.Circuit;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The programs of examples/c against gcc. */
class ExamplesTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(textBlock = """
            biometric,  Database INPUT_A; Sample INPUT_B, 9000
            kmeans,     Half INPUT_A; Half INPUT_B,       9000
            gauss,      Matrix INPUT_A; Vector INPUT_B,   9000
            merge,      Table INPUT_A; Table INPUT_B,     900
            join,       Table INPUT_A; Table INPUT_B,     40
            cryptonets, Model INPUT_A; Image INPUT_B,     9
            minionn,    Model INPUT_A; Image INPUT_B,     200
            """)
    void giveWhatGccGives(String name, String declarations, int bound) throws Exception {
        Path file = Path.of(System.getProperty("tacit.root"), "examples", "c", name + ".c");
        Circuit circuit = AgainstGcc.read(file, Map.of());
        AgainstGcc.check(file, circuit, declarations, directory, bound, 1, AgainstGcc::plain);
    }
}
