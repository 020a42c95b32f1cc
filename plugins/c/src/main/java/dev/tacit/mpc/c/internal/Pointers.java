package dev.tacit.mpc.c.internal;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes with pointers whose targets may depend on secrets. */
final class Pointers {
    private record Place(Storage storage, long offset) {}

    private final Terms terms;

    Pointers(Terms terms) {
        this.terms = terms;
    }

    Pointer to(Storage storage) {
        return new Pointer(List.of(new Pointer.Target(terms.bit(true), storage, 0, 0, storage.sizes.length)));
    }

    /** Reads a cell as a pointer. One that was never written, or was zeroed, is null. */
    Pointer of(@Nullable Datum datum) {
        if (datum instanceof Pointer pointer) {
            return pointer;
        }
        Refusal.unless(datum == null || ((Term) datum).is(0), "a number cannot become a pointer");
        return to(Storage.NOWHERE);
    }

    /** Adds a signed 64-bit index. A secret one reaches every element in bounds, and the end. */
    Pointer add(Pointer base, Term index, int stride) {
        if (index.isConstant() || stride == 0) {
            return base.plus(index.detail * stride);
        }
        List<Pointer.Target> targets = new ArrayList<>();
        for (Pointer.Target from : base.targets()) {
            long first = -Math.floorDiv(from.offset() - from.low(), stride);
            int count = (int) (Math.floorDiv(from.high() - from.offset(), stride) - first + 1);
            List<Term> hits = decode(terms.binary(Operation.SUBTRACT, index, terms.constant(Long.SIZE, first)), count);
            for (int i = 0; i < count; i++) {
                targets.add(from.plus((first + i) * stride).under(terms.and(from.condition(), hits.get(i))));
            }
        }
        return merge(targets);
    }

    /** Returns an element of an array of known length. */
    Pointer element(Pointer array, Term index, int stride, int length) {
        if (index.isConstant()) {
            return array.plus(index.detail * stride);
        }
        List<Term> hits = decode(index, length);
        List<Pointer.Target> targets = new ArrayList<>();
        for (Pointer.Target from : array.targets()) {
            for (int i = 0; i < hits.size(); i++) {
                targets.add(from.plus((long) i * stride).under(terms.and(from.condition(), hits.get(i))));
            }
        }
        return merge(targets);
    }

    /** Selects between two numbers or two pointers. Null stands for zero. */
    Datum select(Term bit, @Nullable Datum ifSet, @Nullable Datum ifClear, int width) {
        if (!(ifSet instanceof Pointer) && !(ifClear instanceof Pointer)) {
            return terms.select(
                    bit,
                    ifSet == null ? terms.constant(width, 0) : (Term) ifSet,
                    ifClear == null ? terms.constant(width, 0) : (Term) ifClear);
        }
        List<Pointer.Target> targets = new ArrayList<>();
        of(ifSet).targets().forEach(at -> targets.add(at.under(terms.and(bit, at.condition()))));
        of(ifClear).targets().forEach(at -> targets.add(at.under(terms.and(terms.not(bit), at.condition()))));
        Pointer merged = merge(targets);
        boolean certain = merged.targets().size() == 1
                && targets.size() == 2
                && of(ifSet).targets().size() == 1
                && of(ifSet).targets().get(0).condition().is(1)
                && of(ifClear).targets().get(0).condition().is(1);
        return certain ? new Pointer(List.of(merged.targets().get(0).under(terms.bit(true)))) : merged;
    }

    /** Returns a number that stands for the place, for comparing and subtracting. */
    Term address(Pointer pointer) {
        Term address = terms.constant(Long.SIZE, 0);
        for (Pointer.Target at : pointer.targets()) {
            Term here = terms.constant(Long.SIZE, ((long) at.storage().serial << Integer.SIZE) + at.offset());
            address = terms.xor(address, terms.select(at.condition(), here, terms.constant(Long.SIZE, 0)));
        }
        return address;
    }

    /** Returns the bits {@code index == 0}, {@code index == 1}, ... for about one AND each. */
    private List<Term> decode(Term index, int count) {
        int bits = IntMath.log2(Math.max(2, count), RoundingMode.CEILING);
        List<Term> address = new ArrayList<>();
        for (int i = 0; i < bits; i++) {
            address.add(terms.window(index, i, 1, false));
        }
        address.add(terms.nonzero(terms.window(index, bits, Long.SIZE - bits, false)));
        return decode(address, Math.max(0, count));
    }

    private List<Term> decode(List<Term> bits, int count) {
        if (bits.size() == 1) {
            return List.of(terms.not(bits.get(0)), bits.get(0)).subList(0, count);
        }
        int half = bits.size() / 2;
        List<Term> low = decode(bits.subList(0, half), Math.min(count, 1 << half));
        List<Term> high = decode(bits.subList(half, bits.size()), (count - 1 >> half) + 1);
        return IntStream.range(0, count)
                .mapToObj(i -> terms.and(low.get(i % (1 << half)), high.get(i >> half)))
                .toList();
    }

    private Pointer merge(List<Pointer.Target> targets) {
        Map<Place, Pointer.Target> places = new LinkedHashMap<>();
        for (Pointer.Target at : targets) {
            if (!at.condition().is(0)) {
                places.merge(
                        new Place(at.storage(), at.offset()),
                        at,
                        (a, b) -> new Pointer.Target(
                                terms.xor(a.condition(), b.condition()),
                                a.storage(),
                                a.offset(),
                                Math.min(a.low(), b.low()),
                                Math.max(a.high(), b.high())));
            }
        }
        return new Pointer(List.copyOf(places.values()));
    }
}
