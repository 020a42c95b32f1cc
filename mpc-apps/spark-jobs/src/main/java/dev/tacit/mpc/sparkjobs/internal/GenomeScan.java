package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.cohort.VariantQueryFormat;
import dev.tacit.mpc.genome.internal.engine.ScanProgram;
import dev.tacit.mpc.genome.internal.engine.Tally;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.spark.JointResult;
import dev.tacit.mpc.spark.JointSession;
import dev.tacit.mpc.spark.Partitioning;
import dev.tacit.mpc.spark.RowProgram;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The scan of Demmler's thesis, 7.4.1, with the patients divided among tasks. The query, the genomes, every partition's
 * count and the answer are all XOR shares.
 *
 * <p>A query and an answer each end in shares of zero. Those are equal on both sides and random, so they tell whether two
 * files belong together and nothing else.
 */
record GenomeScan(int variants, int codes) implements RowProgram {
    private static final int MAX_VARIANTS = 32;
    private static final int CODES_AT_ONCE = 500_000;
    static final String COUNT = "count";
    private static final Type ANSWER = Type.uint(Tally.COUNT.width() + Long.SIZE);

    /** The researcher makes a share for each server. */
    static List<Shares> ask(List<Variant> variants) {
        checkArgument(
                !variants.isEmpty() && variants.size() <= MAX_VARIANTS, "a query has 1 to %s variants", MAX_VARIANTS);
        long[] codes = variants.stream().mapToLong(VariantQueryFormat::encode).toArray();
        return Shares.split(Values.of(VariantQueryFormat.CODE, Arrays.copyOf(codes, codes.length + 1)), 2);
    }

    /** A server reads its share of a query. */
    static Query accept(Shares share, int server) {
        checkArgument(
                share.values().type().equals(VariantQueryFormat.CODE)
                        && share.form() == Shares.Form.XOR
                        && Range.closed(1, MAX_VARIANTS).contains(share.values().lanes() - 1),
                "--query is no file of genome-ask");
        checkArgument(share.party().index() == server, "--query is the other server's share");
        long[] lanes = share.values().toLongs();
        return new Query(
                Values.of(VariantQueryFormat.CODE, Arrays.copyOf(lanes, lanes.length - 1)),
                Long.toHexString(lanes[lanes.length - 1]));
    }

    /** The servers scan their cohorts, and each gets a share of the count, which is zero unless it is above the threshold. */
    static Shares answer(
            JointSession joint,
            List<CohortTable> cohorts,
            IntFunction<Partitioning> inBatches,
            Query query,
            int threshold) {
        List<JointResult> results = cohorts.stream()
                .map(cohort -> joint.run(
                        cohort.rows(),
                        inBatches.apply(Math.max(1, CODES_AT_ONCE / cohort.codes())),
                        new GenomeScan(query.codes().lanes(), cohort.codes()),
                        Map.of(ScanProgram.QUERY, query.codes())))
                .toList();
        return joint.reduce(
                        results, Inputs.none(), (p, shares) -> total(p, requireNonNull(shares.get(COUNT)), threshold))
                .getShares(COUNT);
    }

    /** The final run, on the counts of all batches. */
    static void total(ProgramBuilder p, SecretInt counts, int threshold) {
        SecretInt total = counts.in(Gmw.SHARING).sumLanes();
        SecretInt above = total.greaterThan(p.constant(Tally.COUNT, threshold));
        p.outputShares(COUNT, above.select(total, p.constant(Tally.COUNT, 0)).to(ANSWER));
    }

    /** The researcher combines the servers' shares. */
    static long open(List<Shares> shares) {
        Values answer = Shares.combine(shares);
        checkArgument(
                answer.type().equals(ANSWER) && Tally.COUNT.holds(answer.get(0)),
                "the files are not the two servers' answers from one scan");
        return answer.getLong(0);
    }

    @Override
    public Program forRows(int patients) {
        return Program.build(p -> {
                    SecretInt query = p.inputShares(ScanProgram.QUERY, VariantQueryFormat.CODE, variants)
                            .in(Gmw.SHARING);
                    SecretInt genomes = p.inputShares(ScanProgram.GENOMES, VariantQueryFormat.CODE, patients * codes)
                            .in(Gmw.SHARING);
                    p.outputShares(
                            COUNT, Tally.count(new ScanProgram(variants, patients, codes).matches(query, genomes)));
                })
                .in(Gmw.SHARING);
    }

    /** A server's shares of the variants' codes, and the id that the other's file has too. */
    record Query(Values codes, String id) {}
}
