package dev.tacit.mpc.internal.vm;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.plan.PlanStep;
import dev.tacit.mpc.internal.plan.Routine;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Sharing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The gate-scheduling VM for one run: every sharing works on its layer, then one message goes to each peer. */
final class Machine implements AutoCloseable {
    private final Mesh mesh;
    private final Plan plan;
    private final Setup setup;
    private final List<WalkContext> contexts = new ArrayList<>();
    private final List<Sharing.Evaluator> evaluators = new ArrayList<>();
    private final Map<PlanStep, Buffer> materials = new HashMap<>();
    private final Map<Integer, Channel> channels = new LinkedHashMap<>();
    private final Buffer[] messages;
    private final Buffer[] parts;
    private final int[] positions;
    private long andGates;

    Machine(Mesh mesh, Agreement agreement, Plan plan, Setup setup, Buffer shares) {
        this.mesh = mesh;
        this.plan = plan;
        this.setup = setup;
        this.messages = new Buffer[mesh.parties()];
        Arrays.fill(messages, Buffer.EMPTY);
        this.parts = messages.clone();
        this.positions = new int[mesh.parties()];
        mesh.peers().forEach(peer -> channels.put(peer, Agreement.online(mesh, peer)));
        for (int arena = 0; arena < plan.sharings().size(); arena++) {
            contexts.add(new WalkContext(mesh, agreement, plan, arena, "online", shares));
            evaluators.add(plan.sharings().get(arena).evaluator(contexts.get(arena)));
        }
    }

    /** Returns the number of ANDs evaluated. */
    long run() {
        plan.main().walk(this::compute, this::exchange);
        return andGates;
    }

    @Override
    public void close() {
        evaluators.forEach(Sharing.Evaluator::close);
        materials.values().forEach(Buffer::close);
        Stream.of(messages).forEach(Buffer::close);
        contexts.forEach(WalkContext::close);
    }

    private void compute(PlanStep step) {
        mesh.checkAlive();
        try (Buffer material = setup.next(step)) {
            evaluators.get(step.arena()).compute(step, material);
        }
        andGates += step.andGates();
    }

    private void exchange(Routine.Exchange exchange) {
        int me = mesh.me();
        channels.keySet().forEach(peer -> messages[peer] = Buffer.allocate(plan.messageBytes(exchange, me, peer)));
        Arrays.fill(positions, 0);
        for (Routine.Leg leg : exchange.legs()) {
            PlanStep step = leg.step();
            if (leg.round() == 0) {
                materials.put(step, setup.next(step));
                andGates += step.andGates();
            }
            evaluators
                    .get(step.arena())
                    .send(step, leg.round(), requireNonNull(materials.get(step)), nextParts(leg, true));
        }
        channels.forEach((peer, channel) -> {
            Buffer message = messages[peer];
            messages[peer] = Buffer.EMPTY;
            channel.send(message);
        });
        channels.forEach((peer, channel) -> messages[peer] = channel.receive(plan.messageBytes(exchange, peer, me)));
        Arrays.fill(positions, 0);
        for (Routine.Leg leg : exchange.legs()) {
            PlanStep step = leg.step();
            evaluators
                    .get(step.arena())
                    .receive(step, leg.round(), requireNonNull(materials.get(step)), nextParts(leg, false));
            if (leg.round() == leg.rounds() - 1) {
                requireNonNull(materials.remove(step)).close();
            }
        }
        for (Buffer message : messages) {
            message.close();
        }
    }

    private List<Buffer> nextParts(Routine.Leg leg, boolean outgoing) {
        for (int peer : channels.keySet()) {
            int length = outgoing ? plan.messageBytes(leg, mesh.me(), peer) : plan.messageBytes(leg, peer, mesh.me());
            parts[peer] = messages[peer].slice(positions[peer], length);
            positions[peer] += length;
        }
        return Arrays.asList(parts);
    }
}
