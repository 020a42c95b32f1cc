package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** A caller's links to both servers. For one thread. */
public final class Servers implements AutoCloseable {
    private final List<Link> links = new ArrayList<>();
    private final String caller;
    private final Kernel kernel;
    private final Duration timeout;

    /** Connects to the first two parties of the network, and waits up to the timeout for them to start. */
    public Servers(Launch.Seat seat, Options options) {
        List<Peer> servers = seat.network().peers().subList(0, 2);
        checkArgument(seat.index() >= 2, "%s are the servers; name a later party of the network", servers);
        servers.forEach(server -> checkArgument(
                server.address().isPresent(), "the server %s needs an address in the network file", server));
        this.caller = seat.network().peers().get(seat.index()).name();
        this.kernel = options.kernel();
        this.timeout = options.timeout();
        try {
            servers.forEach(
                    server -> links.add(Link.dial(server, seat.identity(), options, Reception.TOPIC, Map.of())));
        } catch (RuntimeException e) {
            links.forEach(Link::close);
            throw e;
        }
    }

    /** Returns the name of this party. */
    public String caller() {
        return caller;
    }

    /** Asks what the servers hold. */
    public Overview look() {
        send(new Request.Look(UUID.randomUUID()));
        List<Overview> both = receive(Overview.class);
        Overview first = both.get(0);
        if (!first.rules().equals(both.get(1).rules())
                || !first.catalog().equals(both.get(1).catalog())) {
            throw channel(1)
                    .reject("lists other cohorts or rules than " + channel(0).peer());
        }
        return new Overview(
                first.rules(),
                first.catalog(),
                Math.min(first.queriesLeft(), both.get(1).queriesLeft()));
    }

    /** Returns the bytes that went either way. */
    public long bytes() {
        return links.stream()
                .map(Link::traffic)
                .mapToLong(traffic -> traffic.sent() + traffic.received())
                .sum();
    }

    @Override
    public void close() {
        links.forEach(Link::close);
    }

    Kernel kernel() {
        return kernel;
    }

    Channel channel(int server) {
        return links.get(server).channel(Reception.STREAM);
    }

    void send(Request request) {
        byte[] message = Json.bytes(request);
        send(List.of(message, message));
    }

    void send(List<byte[]> shares) {
        channel(0).send(shares.get(0));
        channel(1).send(shares.get(1));
    }

    /** Returns both replies, or throws a {@link Refusal} or a {@link PeerException}. */
    <T> List<T> receive(Class<T> type) {
        List<Reply> replies = replies();
        for (Reply reply : replies) {
            if (reply.status() == Reply.Status.REFUSED) {
                throw new Refusal(reply.reason(), reply.body().asText());
            }
        }
        return IntStream.range(0, 2)
                .mapToObj(server -> Json.parse(
                        channel(server), Json.bytes(replies.get(server).body()), type))
                .toList();
    }

    /** Listens to the servers by turns, so that the end of either is noticed at once. */
    private List<Reply> replies() {
        Instant deadline = Instant.now().plus(timeout);
        Map<Integer, Reply> replies = new TreeMap<>();
        for (int server = 0; replies.size() < 2; server = replies.containsKey(1 - server) ? server : 1 - server) {
            Reply reply = Json.receive(channel(server), Reply.class);
            Reply.Status status = reply.status();
            if (status == Reply.Status.FAILED
                    || status == Reply.Status.ALONE && Instant.now().isAfter(deadline)) {
                throw channel(server).reject(reply.body().asText());
            }
            if (status == Reply.Status.DONE || status == Reply.Status.REFUSED) {
                replies.put(server, reply);
            }
        }
        return List.copyOf(replies.values());
    }
}
