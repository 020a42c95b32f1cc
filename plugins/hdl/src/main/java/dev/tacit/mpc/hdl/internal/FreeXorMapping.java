package dev.tacit.mpc.hdl.internal;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.GateList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Covers a circuit with functions of three wires that take at most one AND: XORs, multiplexers and majorities, however
 * they were spelled. It is technology mapping by area flow (Manohararajah, Brown and Vranesic) with ANDs as the area. No
 * gate turns into more than one AND.
 */
final class FreeXorMapping {
    private static final int PASSES = 4;
    private static final int MAX_CUTS = 12;
    /** Only breaks ties. */
    private static final double XOR_AREA = 1e-3;

    private final GateList gates;
    /** For each wire, the one that it repeats or inverts: twice that number, plus one if it inverts. */
    private final int[] literals;

    private final int[] readers;
    private final double[] expectedReaders;
    private final double[] flow;
    private final Cut[] best;

    private FreeXorMapping(GateList gates) {
        this.gates = gates;
        this.literals = new int[gates.wires()];
        this.readers = new int[gates.wires()];
        this.flow = new double[gates.wires()];
        this.best = new Cut[gates.wires()];
        for (int wire = 0; wire < literals.length; wire++) {
            boolean inverts = wire >= gates.firstGate() && gates.right(wire) == GateList.TRUE;
            literals[wire] = inverts ? literals[gates.left(wire)] ^ 1 : wire == GateList.TRUE ? 1 : 2 * wire;
            if (isGate(wire)) {
                readers[literals[gates.left(wire)] / 2]++;
                readers[literals[gates.right(wire)] / 2]++;
            }
        }
        this.expectedReaders = IntStream.of(readers).asDoubleStream().toArray();
        IntStream.of(gates.outputs()).forEach(wire -> expectedReaders[literals[wire] / 2]++);
    }

    static GateList of(GateList gates) {
        FreeXorMapping mapping = new FreeXorMapping(gates);
        for (int pass = 0; pass < PASSES; pass++) {
            mapping.choose();
            int[] actual = mapping.readersInCover();
            Arrays.setAll(mapping.expectedReaders, wire -> (mapping.expectedReaders[wire] + 3 * actual[wire]) / 4);
        }
        return AndTrees.balance(mapping.cover());
    }

    private boolean isGate(int wire) {
        return wire >= gates.firstGate() && literals[wire] == 2 * wire;
    }

    private void choose() {
        Map<Integer, List<Cut>> cuts = new HashMap<>();
        int[] unread = readers.clone();
        for (int wire = gates.firstGate(); wire < literals.length; wire++) {
            if (!isGate(wire)) {
                continue;
            }
            List<Cut> lefts = take(literals[gates.left(wire)], cuts, unread);
            List<Cut> rights = take(literals[gates.right(wire)], cuts, unread);
            List<Cut> own = new ArrayList<>();
            for (Cut left : lefts) {
                for (Cut right : rights) {
                    Cut cut = left.join(right, gates.isAnd(wire));
                    if (cut != null && own.stream().noneMatch(known -> Arrays.equals(known.leaves(), cut.leaves()))) {
                        own.add(cut);
                    }
                }
            }
            best[wire] = Collections.min(own, Comparator.comparingDouble(this::flowThrough));
            flow[wire] = flowThrough(best[wire]);
            own.sort(Comparator.comparingInt(cut -> cut.leaves().length));
            cuts.put(wire, own.subList(0, Math.min(MAX_CUTS, own.size())));
        }
    }

    /** Returns the cuts of an operand, and forgets them after its last reader. */
    private static List<Cut> take(int literal, Map<Integer, List<Cut>> cuts, int[] unread) {
        int wire = literal / 2;
        List<Cut> all = new ArrayList<>(List.of(Cut.of(wire)));
        all.addAll(cuts.getOrDefault(wire, List.of()));
        if (--unread[wire] == 0) {
            cuts.remove(wire);
        }
        all.replaceAll(cut -> new Cut(cut.leaves(), cut.table() ^ literal % 2 * Cut.ONES));
        return all;
    }

    private double flowThrough(Cut cut) {
        Cut.Recipe recipe = cut.recipe();
        if (recipe == null) {
            return Double.POSITIVE_INFINITY;
        }
        double area = recipe.ands() + XOR_AREA * recipe.xors();
        for (int leaf : cut.leaves()) {
            area += flow[leaf] / Math.max(1, expectedReaders[leaf]);
        }
        return area;
    }

    private int[] readersInCover() {
        int[] actual = new int[literals.length];
        IntStream.of(gates.outputs()).forEach(wire -> actual[literals[wire] / 2]++);
        for (int wire = literals.length - 1; wire >= gates.firstGate(); wire--) {
            if (actual[wire] > 0) {
                IntStream.of(best[wire].leaves()).forEach(leaf -> actual[leaf]++);
            }
        }
        return actual;
    }

    /** Inversions stay in the literals until an AND or an output needs them, so that two of them cancel. */
    private GateList cover() {
        GateList.Builder out = new GateList.Builder();
        int[] needed = readersInCover();
        int[] mapped = new int[literals.length];
        IntUnaryOperator plain = literal -> out.xor(literal / 2, literal % 2);
        for (int wire = GateList.FIRST_INPUT; wire < mapped.length; wire++) {
            if (wire < gates.firstGate()) {
                mapped[wire] = 2 * out.input();
            } else if (needed[wire] > 0) {
                int[] leaves = IntStream.of(best[wire].leaves())
                        .map(leaf -> mapped[leaf])
                        .toArray();
                Cut.Recipe recipe = requireNonNull(best[wire].recipe());
                int product = out.and(
                        plain.applyAsInt(xor(out, GateList.FALSE, recipe.left(), leaves)),
                        plain.applyAsInt(xor(out, GateList.FALSE, recipe.right(), leaves)));
                mapped[wire] = xor(out, product, recipe.rest(), leaves);
            }
        }
        return out.build(
                gates.inputWidths(),
                gates.outputWidths(),
                IntStream.of(gates.outputs())
                        .map(wire -> mapped[literals[wire] / 2] ^ literals[wire] % 2)
                        .map(plain)
                        .toArray());
    }

    /** Returns the literal of a wire XORed with a part of a recipe. */
    private static int xor(GateList.Builder out, int wire, int part, int[] leaves) {
        int sum = wire;
        int inverted = part / Cut.Recipe.ONE;
        for (int i = 0; i < leaves.length; i++) {
            if ((part >> i & 1) != 0) {
                sum = out.xor(sum, leaves[i] / 2);
                inverted ^= leaves[i] % 2;
            }
        }
        return 2 * sum + inverted;
    }
}
