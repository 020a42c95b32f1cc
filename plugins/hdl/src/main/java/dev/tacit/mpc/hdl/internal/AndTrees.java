package dev.tacit.mpc.hdl.internal;

import dev.tacit.mpc.GateList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;

/** Turns chains of ANDs, and so of ORs, into trees of the least depth. It adds no gate. */
final class AndTrees {
    private record Wire(int depth, int id) {}

    private AndTrees() {}

    static GateList balance(GateList gates) {
        BitSet inner = innerAnds(gates);
        GateList.Builder out = new GateList.Builder();
        Wire[] mapped = new Wire[gates.wires()];
        for (int wire = 0; wire < mapped.length; wire++) {
            if (wire < gates.firstGate()) {
                mapped[wire] = new Wire(0, wire < GateList.FIRST_INPUT ? wire : out.input());
            } else if (!gates.isAnd(wire)) {
                Wire left = mapped[gates.left(wire)];
                Wire right = mapped[gates.right(wire)];
                mapped[wire] = new Wire(Math.max(left.depth, right.depth), out.xor(left.id, right.id));
            } else if (!inner.get(wire)) {
                Queue<Wire> ready =
                        new PriorityQueue<>(Comparator.comparingInt(Wire::depth).thenComparingInt(Wire::id));
                leaves(gates, inner, wire).forEach(leaf -> ready.add(mapped[leaf]));
                while (ready.size() > 1) {
                    Wire first = ready.remove();
                    Wire second = ready.remove();
                    ready.add(new Wire(second.depth + 1, out.and(first.id, second.id)));
                }
                mapped[wire] = ready.remove();
            }
        }
        return out.build(
                gates.inputWidths(),
                gates.outputWidths(),
                IntStream.of(gates.outputs()).map(wire -> mapped[wire].id).toArray());
    }

    /** Returns the ANDs that one other AND reads, and nothing else. */
    private static BitSet innerAnds(GateList gates) {
        int[] weight = new int[gates.wires()];
        IntStream.of(gates.outputs()).forEach(wire -> weight[wire] += 2);
        BitSet inner = new BitSet();
        for (int wire = weight.length - 1; wire >= gates.firstGate(); wire--) {
            inner.set(wire, gates.isAnd(wire) && weight[wire] == 1);
            weight[gates.left(wire)] += gates.isAnd(wire) ? 1 : 2;
            weight[gates.right(wire)] += gates.isAnd(wire) ? 1 : 2;
        }
        return inner;
    }

    private static List<Integer> leaves(GateList gates, BitSet inner, int root) {
        List<Integer> leaves = new ArrayList<>();
        for (Deque<Integer> open = new ArrayDeque<>(List.of(root)); !open.isEmpty(); ) {
            int wire = open.pop();
            for (int operand : new int[] {gates.left(wire), gates.right(wire)}) {
                (inner.get(operand) ? open : leaves).add(operand);
            }
        }
        return leaves;
    }
}
