package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Enums;
import com.google.common.collect.Streams;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** An AS's links to both servers. For one thread. */
final class Member implements AutoCloseable {
    /**
     * What an AS learns.
     *
     * @param disputed the neighbours that describe their link otherwise than this AS
     * @param absent how many ASes have not shared
     */
    record Routes(Map<Long, OptionalLong> nextHops, List<Long> disputed, long absent) {}

    /** What both servers must say alike. */
    record Terms(Algorithm algorithm, int maxHops, long asn, List<Long> neighbours) {}

    private record Reply(long job, long absent, List<Long> disputed, List<byte[]> shares) {}

    private final List<Link> links = new ArrayList<>();
    private final List<Channel> servers = new ArrayList<>();
    private final Terms terms;
    private final AesCtr random;

    Member(Network network, Identity identity, Options options) {
        checkArgument(network.peers().size() == 2, "the network file must list exactly the two servers");
        this.random = AesCtr.random(options.kernel());
        try {
            for (Peer server : network.peers()) {
                links.add(OpenCalls.call(server, identity, options, Messages.TOPIC));
                servers.add(links.get(servers.size()).channel(OpenServer.STREAM));
            }
            this.terms = receiveTerms(servers.get(0));
            if (!receiveTerms(servers.get(1)).equals(terms)) {
                throw servers.get(1)
                        .reject("differs from " + servers.get(0).peer()
                                + " on the algorithm, the bound, or this AS and its neighbours");
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    Terms terms() {
        return terms;
    }

    /** Uploads to the first server first, so that the second, which reuses answers, hears of a change last. */
    void share(Policy policy, boolean asStub) {
        checkArgument(
                !asStub || policy.isStub(terms.algorithm()),
                "AS%s passes on its neighbours' routes, so it is no stub",
                terms.asn());
        long id = Longs.fromByteArray(random.nextBytes(Long.BYTES));
        servers.forEach(server -> Messages.sendText(server, Messages.SHARE));
        Messages.receiveNumbers(servers.get(0), 1);
        // Whatever the second server has, the first has too.
        long common = Messages.receiveNumbers(servers.get(1), 1)[0];
        Streams.forEachPair(servers.stream(), policy.share(terms.algorithm(), random).stream(), (server, share) -> {
            Messages.sendNumbers(server, id, asStub ? 1 : 0, common);
            server.send(share);
            checkReply(server, Messages.receiveText(server));
        });
    }

    Routes route(Policy policy, Question question) {
        Reply second = ask(servers.get(1), question, 0).orElseThrow();
        Optional<Reply> first = ask(servers.get(0), question, second.job());
        if (first.isEmpty()) {
            second = ask(servers.get(1), question, 1).orElseThrow();
            first = ask(servers.get(0), question, second.job());
        }
        List<byte[]> firstShares = first.orElseThrow(() -> servers.get(0).reject("has lost the answer; try again"))
                .shares();
        Map<Long, OptionalLong> hops = new LinkedHashMap<>();
        for (long destination : question.destinations()) {
            hops.put(
                    destination,
                    policy.nextHop(
                            terms.algorithm(),
                            destination,
                            firstShares.get(hops.size()),
                            second.shares().get(hops.size())));
        }
        return new Routes(hops, second.disputed(), second.absent());
    }

    @Override
    public void close() {
        links.forEach(Link::close);
    }

    private static Terms receiveTerms(Channel server) {
        Algorithm algorithm = Enums.getIfPresent(Algorithm.class, Messages.receiveText(server))
                .toJavaUtil()
                .orElseThrow(() -> server.reject("uses an unknown algorithm"));
        long[] numbers = Messages.receiveNumbers(server, 2);
        return new Terms(algorithm, (int) numbers[0], numbers[1], Longs.asList(Messages.receiveNumbers(server)));
    }

    /** Returns nothing if the server no longer has the job, as after a restart. */
    private Optional<Reply> ask(Channel server, Question question, long argument) {
        Messages.sendText(server, question.toString());
        Messages.sendNumbers(server, argument);
        String reply;
        do {
            reply = Messages.receiveText(server);
        } while (reply.equals(Messages.WORKING));
        if (reply.equals(Messages.FORGOTTEN)) {
            return Optional.empty();
        }
        checkReply(server, reply);
        long[] header = Messages.receiveNumbers(server, 2);
        List<Long> disputed = Longs.asList(Messages.receiveNumbers(server));
        return Optional.of(new Reply(
                header[0],
                header[1],
                disputed,
                question.destinations().stream()
                        .map(asn -> server.receiveBytes(terms.neighbours().size()))
                        .toList()));
    }

    private static void checkReply(Channel server, String reply) {
        checkArgument(reply.equals(Messages.YES), "%s refuses: %s", server.peer(), reply);
    }
}
