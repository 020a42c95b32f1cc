package dev.tacit.mpc.genome.internal.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.engine.Shape;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** A server's files. The first byte of an input says which: the catalog, an account, masks or a cohort. */
class DirectoryFuzzTest extends FuzzTarget {
    private static final Rules RULES = new Rules(Assembly.GRCH37, Engine.Kind.SCAN, 0);
    private static final Budget BUDGET = new Budget(5, Duration.ofDays(1));
    private static final Listing COHORT =
            new Listing("clinic", "main", new Shape(3, 100, "0".repeat(32)), List.of("age"));
    private static final String COHORT_FILE = "clinic." + COHORT.shape().salt() + ".cohort";

    @Override
    protected List<byte[]> seeds() throws IOException {
        Path made = Files.createTempDirectory(scratch(), "seeds");
        try (CohortStore store = new CohortStore(made, 0, RULES)) {
            store.stage(COHORT, out -> out.write(new byte[20]));
            store.commit(store.catalog().with(COHORT, false));
        }
        BUDGET.charge(made.resolve("account"));
        Json.write(made.resolve("masks"), List.of(new Mask("query", "client", 1, "main", "upload", new byte[1])));
        return List.of(
                seed('c', made.resolve("catalog.json")),
                seed('a', made.resolve("account")),
                seed('m', made.resolve("masks")),
                seed('u', made.resolve(COHORT_FILE)));
    }

    @Override
    protected void read(byte[] input) throws IOException {
        if (input.length == 0) {
            return;
        }
        byte[] contents = Arrays.copyOfRange(input, 1, input.length);
        Files.deleteIfExists(scratch().resolve("catalog.json"));
        switch (input[0]) {
            case 'a' -> assertThat(BUDGET.left(file("account", contents))).isBetween(0, 5);
            case 'm' -> {
                file("masks.json", contents);
                assertThat(new Inbox(scratch()).read()).doesNotContainNull();
            }
            case 'u' -> {
                file(COHORT_FILE, contents);
                try (CohortStore store = new CohortStore(scratch(), 0, RULES)) {
                    assertThat(store.contents(COHORT).length()).isLessThan(contents.length);
                }
            }
            default -> {
                file("catalog.json", contents);
                try (CohortStore store = new CohortStore(scratch(), 0, RULES)) {
                    assertThat(store.catalog().searched()).allMatch(cohort -> cohort.attributeBytes() > 0);
                }
            }
        }
    }

    private static byte[] seed(char kind, Path file) throws IOException {
        return Bytes.concat(new byte[] {(byte) kind}, Files.readAllBytes(file));
    }
}
