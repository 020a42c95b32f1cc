package dev.tacit.mpc.c.internal;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads and stores through pointers, at any offset and size. Out of bounds, a load gives zero and a store does nothing,
 * unless that is certain to happen, which is refused.
 */
final class Memory {
    private static final long MAX_ACCESSES = 1 << 28;

    private final Terms terms;
    private final Pointers pointers;
    private final Paths paths;
    private long accesses;

    Memory(Terms terms, Pointers pointers, Paths paths) {
        this.terms = terms;
        this.pointers = pointers;
        this.paths = paths;
    }

    /** Returns the place of a new object. */
    Value allocate(CType type, boolean permanent) {
        charge(type.size() / Integer.BYTES);
        Storage storage = paths.allocate(type);
        storage.permanent = permanent;
        return new Value(type, pointers.to(storage));
    }

    /** Returns the value in a place. An array decays, and a struct stays where it is. */
    Value load(Value place) {
        CType type = place.type();
        if (type instanceof CType.Array array) {
            return new Value(new CType.Address(array.element()), place.datum());
        }
        if (type instanceof CType.Struct) {
            return place;
        }
        Datum datum = load(place.pointer(), type.size());
        Refusal.unless(type instanceof CType.Address || datum instanceof Term, "a pointer cannot be read as a number");
        return new Value(type, type instanceof CType.Address ? pointers.of(datum) : datum);
    }

    /** Stores a value that has the place's type. */
    void store(Value place, Value value) {
        if (place.type().isScalar()) {
            store(place.pointer(), place.type().size(), value.datum());
        } else {
            copy(place.pointer(), value.pointer(), place.type().size());
        }
    }

    /** Copies bytes as {@code memmove} does, a cell of the destination at a time. */
    void copy(Pointer to, Pointer from, int bytes) {
        List<Integer> pieces = pieces(to, bytes);
        List<Datum> data = new ArrayList<>();
        for (int i = 0, offset = 0; i < pieces.size(); offset += pieces.get(i++)) {
            data.add(load(from.plus(offset), pieces.get(i)));
        }
        for (int i = 0, offset = 0; i < pieces.size(); offset += pieces.get(i++)) {
            store(to.plus(offset), pieces.get(i), data.get(i));
        }
    }

    void fill(Pointer to, Term eachByte, int bytes) {
        int offset = 0;
        for (int size : pieces(to, bytes)) {
            Term word = eachByte;
            for (int i = 1; i < size; i++) {
                word = terms.binary(Operation.CONCAT, word, eachByte);
            }
            store(to.plus(offset), size, word);
            offset += size;
        }
    }

    private static List<Integer> pieces(Pointer to, int bytes) {
        List<Integer> pieces = new ArrayList<>();
        for (int done = 0; done < bytes && !to.targets().isEmpty(); done += pieces.get(pieces.size() - 1)) {
            Pointer.Target first = to.targets().get(0).plus(done);
            int size = isInside(first, 1) ? first.storage().sizes[(int) first.offset()] : 1;
            pieces.add(Ints.constrainToRange(size, 1, bytes - done));
        }
        return pieces;
    }

    private Datum load(Pointer from, int size) {
        Datum result = terms.constant(Byte.SIZE * size, 0);
        for (Pointer.Target at : from.targets()) {
            if (reaches(at, size)) {
                Datum here = read(at.storage(), (int) at.offset(), size);
                if (at.condition().is(1)) {
                    return here;
                }
                result = here instanceof Term term && result instanceof Term others
                        ? terms.xor(others, terms.select(at.condition(), term, terms.constant(term.width, 0)))
                        : pointers.select(at.condition(), here, result, Long.SIZE);
            }
        }
        return result;
    }

    private void store(Pointer to, int size, Datum datum) {
        for (Pointer.Target at : to.targets()) {
            if (reaches(at, size) && !paths.isDead()) {
                int offset = (int) at.offset();
                write(
                        at.storage(),
                        offset,
                        size,
                        at.condition().is(1)
                                ? datum
                                : pointers.select(
                                        at.condition(), datum, read(at.storage(), offset, size), Byte.SIZE * size));
            }
        }
    }

    private void charge(int cells) {
        accesses += cells;
        Refusal.unless(
                accesses <= MAX_ACCESSES,
                "unrolling ends here, at the limit of 268,435,456 accesses to memory; does this end?");
    }

    private boolean reaches(Pointer.Target at, int size) {
        charge(1);
        if (at.condition().is(1)) {
            boolean inside = isInside(at, size);
            Refusal.unless(
                    inside || !paths.isCertain(),
                    at.storage().serial == 0 ? "the pointer is null or was never set" : "the access is out of bounds");
            return inside;
        }
        return isInside(at, size) && at.offset() != at.high();
    }

    private static boolean isInside(Pointer.Target at, int size) {
        return at.offset() >= 0 && at.offset() <= at.storage().sizes.length - size;
    }

    private Datum read(Storage storage, int offset, int size) {
        if (storage.sizes[offset] == size) {
            Datum datum = storage.cells[offset];
            return datum != null ? datum : terms.constant(Byte.SIZE * size, 0);
        }
        int start = cellAt(storage, offset);
        int count = Math.min(size, start + storage.sizes[start] - offset);
        Term low = bytes(number(read(storage, start, storage.sizes[start])), offset - start, count);
        return count == size
                ? low
                : terms.binary(Operation.CONCAT, low, number(read(storage, offset + count, size - count)));
    }

    private void write(Storage storage, int offset, int size, Datum datum) {
        if (storage.sizes[offset] == size) {
            paths.write(storage, offset, datum);
            return;
        }
        int start = cellAt(storage, offset);
        int end = start + storage.sizes[start];
        int count = Math.min(size, end - offset);
        Term old = number(read(storage, start, end - start));
        Term cell = bytes(number(datum), 0, count);
        if (offset > start) {
            cell = terms.binary(Operation.CONCAT, bytes(old, 0, offset - start), cell);
        }
        if (offset + count < end) {
            cell = terms.binary(Operation.CONCAT, cell, bytes(old, offset + count - start, end - offset - count));
        }
        paths.write(storage, start, cell);
        if (count < size) {
            write(storage, end, size - count, bytes(number(datum), count, size - count));
        }
    }

    private Term bytes(Term word, int first, int count) {
        return terms.window(word, Byte.SIZE * first, Byte.SIZE * count, false);
    }

    private static int cellAt(Storage storage, int offset) {
        return storage.sizes[offset] > 0 ? offset : cellAt(storage, offset - 1);
    }

    private static Term number(Datum datum) {
        Refusal.unless(datum instanceof Term, "a pointer cannot be taken apart into bytes");
        return (Term) datum;
    }
}
