package dev.tacit.mpc.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tacit.mpc.LineCost;
import dev.tacit.mpc.Origin;
import dev.tacit.mpc.internal.IntList;
import dev.tacit.mpc.internal.graph.Node;
import dev.tacit.mpc.internal.graph.Op;
import dev.tacit.mpc.internal.vm.Prediction;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Workload;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Books the scheduled gates of a program to the lines of source code that they come from. */
final class Ledger {
    private record Account(Origin origin, int arena) {}

    private static final class Entries {
        final Map<Sketch, Long> steps = new LinkedHashMap<>();
        long rounds;
    }

    private final Map<Account, Entries> accounts = new LinkedHashMap<>();
    private final SetMultimap<Origin, Origin> reads = LinkedHashMultimap.create();

    void book(Instance instance, Netlist netlist, List<Batch> batches, IntFunction<Origin> originOfGate) {
        Map<Account, BitSet> rounds = new HashMap<>();
        for (Batch batch : batches) {
            if (batch.description().kind() == Gate.Kind.CALL) {
                continue;
            }
            Map<Origin, IntList> byOrigin = new LinkedHashMap<>();
            // A vector AND is paid for once, by the line of its first gate.
            int count = batch.selectors().length > 0 ? batch.selectors().length : batch.gates().length;
            for (int i = 0; i < batch.gates().length; i++) {
                byOrigin.computeIfAbsent(originOfGate.apply(batch.gates()[i % count]), unused -> new IntList())
                        .add(batch.gates()[i]);
            }
            byOrigin.forEach((origin, gates) -> {
                Account account = new Account(origin, batch.description().arena());
                accounts.computeIfAbsent(account, unused -> new Entries())
                        .steps
                        .merge(Sketch.of(batch, gates.toArray(), netlist), instance.executions, Long::sum);
                rounds.computeIfAbsent(account, unused -> new BitSet())
                        .set(batch.round(), batch.round() + batch.rounds());
            });
        }
        rounds.forEach((account, taken) ->
                requireNonNull(accounts.get(account)).rounds += instance.executions * taken.cardinality());
        for (int id = 0; id < instance.body.size(); id++) {
            Node node = instance.body.node(id);
            IntStream.of(node.operands())
                    .mapToObj(instance.body::node)
                    .filter(operand -> operand.op() != Op.CONSTANT)
                    .forEach(operand -> reads.put(node.origin(), operand.origin()));
        }
    }

    /** Leaves out what takes no traffic, and lets the lines that read it read its sources. */
    List<LineCost> lines(List<Sharing> sharings, Tariff tariff) {
        Map<Account, Tariff.Price> prices = new LinkedHashMap<>();
        accounts.forEach((account, entries) -> prices.put(
                account, tariff.price(sharings.get(account.arena), visitor -> entries.steps.forEach(visitor::accept))));
        prices.values().removeIf(price -> price.bytes() == 0);
        Set<Origin> listed = prices.keySet().stream().map(Account::origin).collect(Collectors.toSet());
        List<LineCost> lines = new ArrayList<>();
        prices.forEach((account, price) -> {
            Entries entries = requireNonNull(accounts.get(account));
            Workload workload = visitor -> entries.steps.forEach(visitor::accept);
            lines.add(new LineCost(
                    account.origin,
                    sharings.get(account.arena).name(),
                    workload.sum(step -> Prediction.andGates(step) * step.lanes()),
                    workload.sum(step -> Prediction.multiplications(step) * step.lanes()),
                    entries.rounds,
                    (long) price.bytes(),
                    Duration.ofNanos(
                            (long) (price.setupNanos() + price.onlineNanos() + entries.rounds * tariff.roundNanos())),
                    sources(account.origin, listed)));
        });
        lines.sort(Comparator.comparing((LineCost line) -> line.origin().file())
                .thenComparingInt(line -> line.origin().line())
                .thenComparing(LineCost::sharing));
        return lines;
    }

    private List<Origin> sources(Origin reader, Set<Origin> listed) {
        Set<Origin> seen = new LinkedHashSet<>(List.of(reader, Origin.UNKNOWN));
        for (Deque<Origin> open = new ArrayDeque<>(List.of(reader)); !open.isEmpty(); ) {
            for (Origin source : reads.get(open.pop())) {
                if (seen.add(source) && !listed.contains(source)) {
                    open.push(source);
                }
            }
        }
        return seen.stream()
                .filter(source -> listed.contains(source) && !source.equals(reader) && !source.equals(Origin.UNKNOWN))
                .toList();
    }
}
