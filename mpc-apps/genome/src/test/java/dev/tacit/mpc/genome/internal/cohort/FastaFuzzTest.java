package dev.tacit.mpc.genome.internal.cohort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.util.List;

/** A reference without an index. */
class FastaFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        return texts(">decoy\nxx\n>chr2 the second\nGCA\n\ncacat\n>M\nNN\n");
    }

    @Override
    protected void read(byte[] input) throws IOException {
        try (Reference reference = new Reference(file("input", input))) {
            assertThat(reference.leftAlign(Variant.parse("2:5:ACA:A")).position())
                    .isBetween(1L, 5L);
        }
    }
}
