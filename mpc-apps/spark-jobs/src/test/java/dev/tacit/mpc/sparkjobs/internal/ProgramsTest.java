package dev.tacit.mpc.sparkjobs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.cohort.VariantQueryFormat;
import dev.tacit.mpc.genome.internal.engine.ScanProgram;
import dev.tacit.mpc.genome.internal.engine.Tally;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgramsTest {
    @Test
    void aRecordPassesFromTheCutoffOnEvenAtTheLimits() {
        long weight = 2_000_000_000;
        long cutoff = 1_000_000_000_000_000_000L;
        Program program = new Scoring(List.of("x"), 0, true).forRows(4);
        List<Inputs> inputs = List.of(
                Inputs.of(Scoring.WEIGHTS, weight).and(Scoring.MARGIN, -weight, -weight - 1, cutoff, -cutoff),
                Inputs.of("x", 1, 1, Integer.MAX_VALUE, Integer.MIN_VALUE));
        List<Outputs> outputs = Loopback.run(
                2, session -> session.run(program, inputs.get(session.me().index())));
        assertThat(outputs.get(0).get(Scoring.PASSES).toLongs()).containsExactly(1, 0, 1, 0);
        assertThat(Shares.combine(Lists.transform(outputs, own -> own.getShares(Scoring.COUNT)))
                        .getLong(0))
                .isEqualTo(2);
    }

    @Test
    void withoutOutAScoringOpensNothingBeforeTheEnd() {
        assertThat(new Scoring(List.of("x"), 0, false).forRows(4).outputs())
                .allMatch(output -> output.shared().isPresent());
    }

    @Test
    void aPatientCountsWithAllVariantsAnywhereInTheList() {
        Inputs inputs = Inputs.of(ScanProgram.QUERY, 7, 8, 9)
                .and(ScanProgram.GENOMES, 9, 8, 7, 7, 8, 8, 8, 9, 9, 7, 9, 1, 7, 9, 8);
        assertThat(new GenomeScan(3, 3).forRows(5).evaluate(inputs).getLong(GenomeScan.COUNT))
                .isEqualTo(2);
    }

    @Test
    void anAnswerIsZeroUpToTheThresholdAndOpensOnlyWithItsOtherHalf() {
        List<Shares> above = answer(4);
        assertThat(GenomeScan.open(above)).isEqualTo(5);
        assertThat(GenomeScan.open(answer(5))).isZero();
        assertThatThrownBy(() -> GenomeScan.open(List.of(above.get(0), answer(4).get(1))))
                .hasMessageContaining("not the two servers' answers from one scan");
    }

    @Test
    void theHalvesOfAQueryHaveOneFreshId() {
        List<Variant> variants = List.of(Variant.parse("22:100:A:G"));
        List<Shares> query = GenomeScan.ask(variants);
        GenomeScan.Query east = GenomeScan.accept(query.get(0), 0);
        GenomeScan.Query west = GenomeScan.accept(query.get(1), 1);
        assertThat(east.codes().getLong(0) ^ west.codes().getLong(0))
                .isEqualTo(VariantQueryFormat.encode(variants.get(0)));
        assertThat(east.id())
                .isEqualTo(west.id())
                .isNotEqualTo(
                        GenomeScan.accept(GenomeScan.ask(variants).get(0), 0).id());
        assertThatThrownBy(() -> GenomeScan.accept(query.get(0), 1)).hasMessageContaining("the other server's share");
    }

    private static List<Shares> answer(int threshold) {
        Program total = Program.build(p -> GenomeScan.total(p, p.inputShares("counts", Tally.COUNT, 2), threshold));
        List<Shares> counts = Shares.split(Values.of(Tally.COUNT, 2, 3), 2);
        return Loopback.run(
                2,
                session -> session.run(
                                total,
                                Inputs.of("counts", counts.get(session.me().index())))
                        .getShares(GenomeScan.COUNT));
    }
}
