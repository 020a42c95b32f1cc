package dev.tacit.mpc.genome.internal.engine;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.genome.internal.cohort.AttributeCode;
import dev.tacit.mpc.genome.internal.cohort.Condition;
import dev.tacit.mpc.gmw.Gmw;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The end of every query: the conditions on attributes, the count, and the threshold (Demmler's thesis, 7.5.1). All that
 * goes in and comes out is XOR shares.
 *
 * @param providers how many patients each has, none of them zero, in the order of the cohorts
 * @param masks whether to compute each provider's matches, which are zero unless it alone is above the threshold
 */
public record Tally(List<Integer> providers, int cohorts, int conditions, int threshold, boolean masks) {
    /** The type of an {@link AttributeCode}. */
    public static final Type ATTRIBUTE = Type.uint(Long.SIZE);

    /** The type of the count. */
    public static final Type COUNT = Type.uint(Integer.SIZE);

    /** The bytes of a condition: its least and greatest code, and a word for whether it is negated. */
    public static final int CONDITION_BYTES = 3 * Long.BYTES;

    private static final LoadingCache<Tally, Program> PROGRAMS =
            CacheBuilder.newBuilder().maximumSize(32).build(CacheLoader.from(Tally::build));

    /**
     * A server's shares of the outcome.
     *
     * @param mask a byte for each patient, or none if there are no masks
     */
    public record Outcome(byte[] count, byte[] mask) {}

    /** Returns conditions as the client shares them. */
    public static byte[] encode(List<Condition> conditions) {
        ByteBuffer out =
                ByteBuffer.allocate(conditions.size() * CONDITION_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        conditions.forEach(condition ->
                out.putLong(condition.least()).putLong(condition.most()).putLong(condition.outside() ? 1 : 0));
        return out.array();
    }

    /** Runs it on each cohort's matches, the client's conditions, and for each condition every patient's attribute. */
    public Outcome run(Session session, List<Engine.Matches> matches, byte[] bounds, byte[] attributes) {
        Inputs inputs = Inputs.of(
                        "carriers",
                        SharedBytes.held(
                                session,
                                Type.BIT,
                                Bytes.concat(matches.stream()
                                        .map(Engine.Matches::patients)
                                        .toArray(byte[][]::new))))
                .and(
                        "wellFormed",
                        SharedBytes.held(
                                session,
                                Type.BIT,
                                Bytes.toArray(Lists.transform(matches, Engine.Matches::wellFormed))));
        if (conditions > 0) {
            inputs = inputs.and("bounds", SharedBytes.held(session, ATTRIBUTE, bounds))
                    .and("attributes", SharedBytes.held(session, ATTRIBUTE, attributes));
        }
        Outputs outputs = session.run(PROGRAMS.getUnchecked(this), inputs);
        return new Outcome(
                SharedBytes.bytes(outputs, "count"), masks ? SharedBytes.bytes(outputs, "mask") : new byte[0]);
    }

    private Program build() {
        int patients = providers.stream().mapToInt(Integer::intValue).sum();
        return Program.build(p -> {
                    // One malformed key voids the whole query, or a client could single out a provider by spoiling the
                    // others' keys.
                    SecretInt wellFormed = p.inputShares("wellFormed", Type.BIT, cohorts)
                            .in(Gmw.SHARING)
                            .reduce(SecretInt::and);
                    SecretInt matches = p.inputShares("carriers", Type.BIT, patients)
                            .in(Gmw.SHARING)
                            .and(wellFormed);
                    if (conditions > 0) {
                        matches = matches.and(meetAll(p, patients));
                    }
                    SecretInt limit = p.constant(COUNT, threshold);
                    List<SecretInt> counts = new ArrayList<>();
                    List<SecretInt> shown = new ArrayList<>();
                    int first = 0;
                    for (int size : providers) {
                        SecretInt own = matches.lanes(first, size);
                        SecretInt count = count(own);
                        counts.add(count);
                        shown.add(own.and(count.greaterThan(limit)));
                        first += size;
                    }
                    SecretInt total = SecretInt.sum(counts);
                    p.outputShares("count", total.greaterThan(limit).select(total, p.constant(COUNT, 0)));
                    if (masks) {
                        p.outputShares("mask", SecretInt.join(shown));
                    }
                })
                .in(Gmw.SHARING);
    }

    private SecretInt meetAll(ProgramBuilder p, int patients) {
        SecretInt bounds = p.inputShares("bounds", ATTRIBUTE, 3 * conditions).in(Gmw.SHARING);
        SecretInt values =
                p.inputShares("attributes", ATTRIBUTE, conditions * patients).in(Gmw.SHARING);
        IntFunction<SecretInt> word = index -> bounds.gather(values.lanes(), lane -> 3 * (lane / patients) + index);
        SecretInt inside = values.atLeast(word.apply(0)).and(values.atMost(word.apply(1)));
        SecretInt fails = inside.xor(word.apply(2).bit(0)).not().or(values.equalTo(AttributeCode.MISSING));
        return SecretInt.concat(fails.split(conditions)).equalTo(0);
    }

    /** Returns how many lanes are set, as a {@link #COUNT}. */
    public static SecretInt count(SecretInt bits) {
        return bits.to(Type.uint(Integer.SIZE - Integer.numberOfLeadingZeros(bits.lanes())))
                .sumLanes()
                .to(COUNT);
    }
}
