package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** One of the two servers, as the ASes see it. Each proves itself by a certificate, and can reach only its own shares. */
final class RouteServer implements AutoCloseable {
    // Nobody is served without a certificate, so strangers get next to no room.
    private static final ServerLimits STRANGERS = new ServerLimits(4, 1, 1);

    private final Jobs.Settings settings;
    private final Topology topology;
    private final ShareStore store;
    private final Jobs jobs;
    private final boolean leads;
    private final OpenServer server;

    /** Takes the ASes under names such as {@code AS64500}. */
    RouteServer(
            Jobs.Settings settings,
            Path directory,
            List<Peer> ases,
            Launch.Seat seat,
            InetSocketAddress address,
            Options options)
            throws IOException {
        checkArgument(seat.network().peers().size() == 2, "the network file must list exactly the two servers");
        this.settings = settings;
        this.topology = settings.topology();
        this.store = new ShareStore(directory, topology, settings.algorithm());
        this.leads = seat.index() == 1;
        this.jobs = new Jobs(settings, store, seat, options);
        try {
            this.server =
                    OpenServer.start(address, seat.identity(), ases, options, Messages.TOPIC, STRANGERS, this::serve);
        } catch (RuntimeException e) {
            jobs.close();
            throw e;
        }
    }

    InetSocketAddress address() {
        return server.address();
    }

    @Override
    public void close() {
        server.close();
        jobs.close();
    }

    /** Tells the AS the algorithm, the usual bound, its own number and its neighbours, and then takes its requests. */
    private void serve(OpenServer.Caller caller) {
        Channel channel = caller.channel();
        long asn = Asn.of(
                "a member",
                caller.peer()
                        .orElseThrow(() -> channel.reject("has shown no certificate"))
                        .name());
        int node = topology.find(asn);
        if (node < 0) {
            throw channel.reject("is not in the topology");
        }
        Messages.sendText(channel, settings.algorithm().name());
        Messages.sendNumbers(channel, settings.maxHops(), asn);
        Messages.sendNumbers(channel, topology.neighboursOf(node));
        while (true) {
            String request = Messages.receiveText(channel);
            try {
                if (request.equals(Messages.SHARE)) {
                    keep(channel, node);
                } else {
                    answer(channel, node, request);
                }
            } catch (IllegalArgumentException refusal) {
                Messages.sendText(channel, String.valueOf(refusal.getMessage()));
            }
        }
    }

    private void keep(Channel channel, int node) {
        Messages.sendNumbers(channel, store.newest(node));
        long[] header = Messages.receiveNumbers(channel, 3);
        byte[] share = channel.receiveBytes(settings.algorithm().secretBytes(topology.degree(node)));
        try {
            store.put(node, new ShareStore.Upload(header[0], header[1] != 0, share), header[2]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Messages.sendText(channel, Messages.YES);
    }

    /** The second server takes a question, and whether to compute it afresh; the first takes the id of its job. */
    private void answer(Channel channel, int node, String request) {
        long argument = Messages.receiveNumbers(channel, 1)[0];
        Jobs.Job job = leads
                ? jobs.lead(
                        Question.parse(request).orElseThrow(() -> channel.reject("sent a garbled question")),
                        argument != 0,
                        () -> Messages.sendText(channel, Messages.WORKING))
                : jobs.find(argument).orElseThrow(() -> new IllegalArgumentException(Messages.FORGOTTEN));
        Computation.Answer answer = job.answer();
        checkArgument(
                !job.absent().get(node),
                "AS%s has not shared with both servers for this topology; run bgp share",
                topology.asn(node));
        checkArgument(answer.complaint().isEmpty(), "%s", answer.complaint().orElse(""));
        Messages.sendText(channel, Messages.YES);
        Messages.sendNumbers(channel, job.id(), job.absent().cardinality());
        Messages.sendNumbers(
                channel,
                topology.arcsOf(node)
                        .filter(answer.disputed()::get)
                        .mapToLong(arc -> topology.asn(topology.speaker(arc)))
                        .toArray());
        IntStream.range(0, answer.byDestination().size())
                .forEachOrdered(i -> channel.send(answer.of(topology, node, i)));
    }
}
