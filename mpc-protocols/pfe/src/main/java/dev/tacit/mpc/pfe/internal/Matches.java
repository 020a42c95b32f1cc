package dev.tacit.mpc.pfe.internal;

import com.google.common.collect.Lists;
import dev.tacit.mpc.GateList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Cell} that each gate ends, however the circuit spells it, by enumerating small cuts. */
final class Matches {
    private static final int CUTS_PER_WIRE = 10;

    /** A cell on its leaves. */
    record Match(Cell cell, List<Integer> leaves) {}

    private final Map<Integer, Match> byWire = new HashMap<>();
    private final Map<List<Integer>, Match> carries = new HashMap<>();
    private final Set<List<Integer>> sums = new HashSet<>();

    Matches(GateList gates) {
        int[] lastReader = new int[gates.wires()];
        for (int wire = gates.firstGate(); wire < gates.wires(); wire++) {
            lastReader[gates.left(wire)] = wire;
            lastReader[gates.right(wire)] = wire;
        }
        Map<Integer, List<Cut>> live = new HashMap<>();
        for (int wire = gates.firstGate(); wire < gates.wires(); wire++) {
            int left = gates.left(wire);
            int right = gates.right(wire);
            List<Cut> ofLeft = live.getOrDefault(left, List.of(Cut.of(left)));
            if (right == GateList.TRUE) {
                live.put(wire, ofLeft.stream().map(Cut::negated).toList());
            } else {
                List<Cut> cuts = join(ofLeft, live.getOrDefault(right, List.of(Cut.of(right))), gates.isAnd(wire));
                record(wire, cuts);
                live.put(wire, Lists.asList(Cut.of(wire), cuts.toArray(Cut[]::new)));
            }
            for (int operand : new int[] {left, right}) {
                if (lastReader[operand] == wire) {
                    live.remove(operand);
                }
            }
        }
    }

    @Nullable
    Match at(int wire) {
        return byWire.get(wire);
    }

    /** Returns the carry of the full adder on some leaves, if the circuit has both its carry and its sum. */
    @Nullable
    Match adderOn(List<Integer> leaves) {
        return sums.contains(leaves) ? carries.get(leaves) : null;
    }

    private static List<Cut> join(List<Cut> left, List<Cut> right, boolean and) {
        List<Cut> cuts = new ArrayList<>();
        for (Cut a : left) {
            for (Cut b : right) {
                Cut cut = a.join(b, and);
                if (cut != null && !cuts.contains(cut)) {
                    cuts.add(cut);
                }
            }
        }
        cuts.sort(Comparator.comparingInt(cut -> cut.leaves().size()));
        return cuts.subList(0, Math.min(cuts.size(), CUTS_PER_WIRE));
    }

    private void record(int wire, List<Cut> cuts) {
        // The first cut is the gate itself, which needs no match.
        for (Cut cut : cuts.subList(1, cuts.size())) {
            Cell cell = Cell.of(cut.table());
            if (cell != null) {
                Match match = new Match(cell, cut.leaves());
                byWire.merge(
                        wire,
                        match,
                        BinaryOperator.minBy(
                                Comparator.comparing(each -> each.cell().kind())));
                if (cell.kind() == Cell.Kind.MAJORITY) {
                    carries.putIfAbsent(cut.leaves(), match);
                } else if (cell.kind() == Cell.Kind.PARITY) {
                    sums.add(cut.leaves());
                }
            }
        }
    }
}
