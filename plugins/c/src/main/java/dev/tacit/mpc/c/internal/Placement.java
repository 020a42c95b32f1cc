package dev.tacit.mpc.c.internal;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Which lanes of which value hold each term of a trace. A term has a lane for each copy of the trace. */
final class Placement {
    private final ProgramBuilder builder;
    private final int copies;
    private final SecretInt[] vectors;
    private final int[] positions;

    Placement(ProgramBuilder builder, int terms, int copies) {
        this.builder = builder;
        this.copies = copies;
        this.vectors = new SecretInt[terms];
        this.positions = new int[terms];
    }

    void put(List<Term> terms, SecretInt vector) {
        SecretInt unsigned = vector.to(Type.uint(vector.type().width()));
        for (int i = 0; i < terms.size(); i++) {
            put(terms.get(i), unsigned, i);
        }
    }

    void put(Term term, SecretInt unsigned, int position) {
        vectors[term.index] = unsigned;
        positions[term.index] = position;
    }

    /** Returns terms of one width in the lanes of one value. */
    SecretInt gather(List<Term> terms) {
        Map<SecretInt, List<Integer>> bySource = new LinkedHashMap<>();
        List<Integer> constants = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            (term.isConstant() ? constants : bySource.computeIfAbsent(vectors[term.index], unused -> new ArrayList<>()))
                    .add(i);
        }
        List<SecretInt> parts = new ArrayList<>();
        bySource.forEach((source, wanted) ->
                parts.add(pick(source, wanted.size(), i -> positions[terms.get(wanted.get(i)).index])));
        if (!constants.isEmpty()) {
            parts.add(constant(Lists.transform(constants, terms::get)));
        }
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int[] joined = new int[terms.size()];
        int next = 0;
        for (int i : Iterables.concat(Iterables.concat(bySource.values()), constants)) {
            joined[i] = next++;
        }
        return pick(SecretInt.join(parts), terms.size(), i -> joined[i]);
    }

    private SecretInt pick(SecretInt source, int count, IntUnaryOperator position) {
        return count * copies == source.lanes() && IntStream.range(0, count).allMatch(i -> position.applyAsInt(i) == i)
                ? source
                : source.gather(count * copies, lane -> position.applyAsInt(lane / copies) * copies + lane % copies);
    }

    private SecretInt constant(List<Term> terms) {
        Type type = Type.uint(terms.get(0).width);
        IntFunction<BigInteger> value = lane -> type.wrap(BigInteger.valueOf(terms.get(lane / copies).detail));
        return terms.stream().allMatch(term -> term.is(terms.get(0).detail))
                ? builder.constant(type, value.apply(0)).broadcast(terms.size() * copies)
                : builder.constant(Values.of(
                        type,
                        IntStream.range(0, terms.size() * copies)
                                .mapToObj(value)
                                .toList()));
    }
}
