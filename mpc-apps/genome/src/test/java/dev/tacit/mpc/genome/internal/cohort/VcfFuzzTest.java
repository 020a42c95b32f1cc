package dev.tacit.mpc.genome.internal.cohort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.genome.internal.Vcfs;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.UnaryOperator;

/** VCF text. */
class VcfFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() throws IOException {
        return List.of(Files.readAllBytes(Vcfs.write(
                scratch().resolve("seed"),
                2,
                "##reference=GRCh37",
                "##contig=<ID=1,length=249250621>",
                "1 100 A G,T PASS GT:GQ 0/1:30 2|2:5",
                "chrX 7 ACC A,<NON_REF>,* q10 GT ./1 1",
                "MT 9 C . . DP 1 2")));
    }

    @Override
    protected void read(byte[] input) throws IOException {
        try (VcfReader reader =
                new VcfReader(file("input", input), new VcfReader.Filter(true, 10, UnaryOperator.identity()))) {
            assertThat(reader.readCarriers().values())
                    .allMatch(carriers ->
                            carriers.length() <= reader.header().samples().size());
        }
    }
}
