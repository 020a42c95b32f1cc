package dev.tacit.mpc.c.internal;

import java.util.ArrayList;
import java.util.List;

/** The places that a pointer may name, each under a condition. At most one holds; if none does, it names nothing. */
record Pointer(List<Target> targets) implements Datum {
    /** A place, with the offsets between which a secret index may move it. */
    record Target(Term condition, Storage storage, long offset, long low, long high) {
        Target under(Term other) {
            return new Target(other, storage, offset, low, high);
        }

        Target plus(long bytes) {
            return new Target(condition, storage, offset + bytes, low, high);
        }
    }

    Pointer plus(long bytes) {
        return targets.size() == 1
                ? new Pointer(List.of(targets.get(0).plus(bytes)))
                : new Pointer(targets.stream().map(target -> target.plus(bytes)).toList());
    }

    /** Returns a pointer to a member, which secret indices do not leave. */
    Pointer member(int offset, int size) {
        List<Target> members = new ArrayList<>(targets.size());
        for (Target at : targets) {
            members.add(new Target(
                    at.condition, at.storage, at.offset + offset, at.offset + offset, at.offset + offset + size));
        }
        return new Pointer(members);
    }

    /** Returns the same places free to move through their whole objects, as after a cast from a first member to its struct. */
    Pointer widened() {
        return new Pointer(targets.stream()
                .map(at -> new Target(at.condition, at.storage, at.offset, 0, at.storage.sizes.length))
                .toList());
    }
}
