package dev.tacit.mpc.c.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Follows every path that a secret leaves open, one at a time on one memory. A path that jumps leaves its state at a
 * {@link Join}, and where paths meet, multiplexers choose among the cells in which they differ. So a counter stays
 * public inside a secret branch, and after a secret {@code break}.
 */
final class Paths {
    private record Cell(Storage storage, int offset) {}

    private record Change(Cell cell, @Nullable Datum before) {}

    private final Terms terms;
    private final Pointers pointers;
    /** Every write since the oldest state that waits at a join. */
    private final List<Change> log = new ArrayList<>();

    private int waiting;
    private int objects;
    /** Whether this path is the one that is really taken. */
    private Term guard;

    Paths(Terms terms, Pointers pointers) {
        this.terms = terms;
        this.pointers = pointers;
        this.guard = terms.bit(true);
    }

    Term guard() {
        return guard;
    }

    void setGuard(Term condition) {
        guard = condition;
    }

    boolean isDead() {
        return guard.is(0);
    }

    boolean isCertain() {
        return guard.is(1);
    }

    Storage allocate(CType type) {
        return new Storage(type, ++objects);
    }

    void write(Storage storage, int offset, @Nullable Datum datum) {
        if (waiting > 0) {
            Refusal.unless(
                    log.size() < 4 * Terms.LIMIT,
                    "unrolling ends here, at the limit of 16,777,216 writes under one secret condition");
            log.add(new Change(new Cell(storage, offset), storage.cells[offset]));
        }
        storage.cells[offset] = datum;
    }

    /** Runs one action where a bit is set and the other where it is clear. */
    void branch(Term bit, Runnable ifSet, Runnable ifClear) {
        if (bit.isConstant()) {
            (bit.is(1) ? ifSet : ifClear).run();
            return;
        }
        ParserRuleContext site = terms.site();
        Term before = guard;
        Join otherwise = join();
        Join end = join();
        otherwise.leaveIf(terms.not(bit));
        Term first = guard;
        ifSet.run();
        boolean bothEnd = Terms.same(first, guard);
        end.arrive(bit);
        otherwise.resume();
        Term second = guard;
        ifClear.run();
        bothEnd &= Terms.same(second, guard);
        terms.at(site);
        end.resume();
        guard = bothEnd ? before : guard;
    }

    /** Evaluates something for its type alone. */
    <T> T unevaluated(Supplier<T> expression) {
        Term before = guard;
        guard = terms.bit(false);
        T result = expression.get();
        guard = before;
        return result;
    }

    Join join() {
        return new Join(objects);
    }

    /** Returns a join in the middle of a block, whose variables are yet to be made. */
    Join joinInside() {
        return new Join(Integer.MAX_VALUE);
    }

    /** Returns a copy of a new object that lasts, and has had its value on every path from the start. */
    Value keep(Value place) {
        Storage kept = allocate(place.type());
        System.arraycopy(place.pointer().targets().get(0).storage().cells, 0, kept.cells, 0, kept.cells.length);
        kept.permanent = true;
        return new Value(place.type(), pointers.to(kept));
    }

    /** A place in the code that paths jump to. */
    final class Join {
        /** The serial of the last object that outlives the jumps here. */
        private final int older;
        /** The cells in which the paths that have arrived differ from the last of them. */
        private final Map<Cell, Datum> merged = new LinkedHashMap<>();

        private Term reached = terms.bit(false);
        /** Set on the paths that have arrived, and clear on those that are still to come. */
        private Term selector = reached;

        private int mark = -1;
        private int arrivals;

        private Join(int older) {
            this.older = older;
        }

        boolean isReached() {
            return mark >= 0;
        }

        int arrivals() {
            return arrivals;
        }

        /** Ends the current path here. */
        void arrive() {
            leaveIf(terms.bit(true));
        }

        /** Ends the current path here if a bit is set, and goes on if it is clear. */
        void leaveIf(Term bit) {
            Term leaving = terms.and(guard, bit);
            if (leaving.is(0)) {
                return;
            }
            if (isReached()) {
                changes().forEach((cell, before) -> {
                    Datum now = cell.storage.cells[cell.offset];
                    if (now != before) {
                        merged.put(
                                cell,
                                pointers.select(
                                        selector,
                                        merged.getOrDefault(cell, before),
                                        now,
                                        Byte.SIZE * cell.storage.sizes[cell.offset]));
                    }
                });
            } else {
                waiting++;
            }
            mark = log.size();
            arrivals++;
            reached = terms.xor(reached, leaving);
            selector = reached;
            guard = terms.and(guard, terms.not(bit));
        }

        /** Goes on from here, with the current path and all that have arrived. */
        void resume() {
            if (!isReached()) {
                return;
            }
            arrive();
            Map<Cell, @Nullable Datum> state = changes();
            state.putAll(merged);
            if (--waiting == 0) {
                log.clear();
            }
            state.forEach((cell, datum) -> write(cell.storage, cell.offset, datum));
            guard = reached;
        }

        private void arrive(Term distinction) {
            arrive();
            selector = distinction;
        }

        /** Returns what the cells that were written since the last arrival held then, but for those of inner blocks. */
        private Map<Cell, @Nullable Datum> changes() {
            Map<Cell, @Nullable Datum> before = new LinkedHashMap<>();
            for (Change change : log.subList(mark, log.size())) {
                Storage storage = change.cell.storage;
                if ((storage.serial <= older || storage.permanent) && !before.containsKey(change.cell)) {
                    before.put(change.cell, change.before);
                }
            }
            return before;
        }
    }
}
