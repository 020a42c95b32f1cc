package dev.tacit.mpc.contract;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.testkit.Relay;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sessions whose last party reaches every other through a relay, where tests watch and damage its links. */
final class TappedSessions implements AutoCloseable {
    final List<Session> sessions;
    final List<Relay> relays = new ArrayList<>();
    final List<InetSocketAddress> ports = new ArrayList<>();

    TappedSessions(int parties, Options options) {
        this(parties, party -> options);
    }

    TappedSessions(int parties, IntFunction<Options> options) {
        Deployment deployment = new Deployment(parties, options, List.of());
        deployment.listeners.forEach(listener -> ports.add(listener.address()));
        ports.subList(0, parties - 1).forEach(port -> relays.add(new Relay(port)));
        IntFunction<Network> seenBy = me -> Network.of(IntStream.range(0, parties)
                .mapToObj(i -> deployment
                        .network
                        .peers()
                        .get(i)
                        .at(me == parties - 1 && i < me ? relays.get(i).address() : ports.get(i)))
                .toList());
        try {
            sessions = Loopback.runRoles(IntStream.range(0, parties)
                    .<Supplier<Session>>mapToObj(
                            me -> () -> deployment.listeners.get(me).join(seenBy.apply(me)))
                    .toList());
        } finally {
            deployment.close();
        }
    }

    /** Runs in the clear, and returns the messages between the last party and each other, without those of connecting. */
    static List<List<byte[]>> transcripts(Computation computation, Options options) {
        TappedSessions tapped = new TappedSessions(computation.parties(), options.withInsecurePlaintext());
        List<Multiset<Integer>> connecting = new ArrayList<>();
        try (tapped) {
            // A relay has recorded a message before its reader has it, so these are all of connecting.
            tapped.relays.forEach(relay -> Stream.of(true, false)
                    .forEach(ofLast -> connecting.add(
                            HashMultiset.create(Lists.transform(relay.messages(ofLast), Relay.Message::stream)))));
            computation.runOn(tapped.sessions);
        }
        Iterator<Multiset<Integer>> skipped = connecting.iterator();
        return tapped.relays.stream()
                .map(relay -> Stream.of(true, false)
                        .flatMap(ofLast -> without(relay.messages(ofLast), skipped.next()))
                        .map(Relay.Message::bytes)
                        .toList())
                .toList();
    }

    @Override
    public void close() {
        sessions.forEach(Session::close);
        relays.forEach(Relay::close);
    }

    private static Stream<Relay.Message> without(List<Relay.Message> messages, Multiset<Integer> firstOfStreams) {
        return messages.stream().filter(message -> !firstOfStreams.remove(message.stream()));
    }
}
