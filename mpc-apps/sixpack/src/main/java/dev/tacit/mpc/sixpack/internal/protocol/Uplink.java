package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A proxy's links to the two servers. One thread may send while another receives. */
public final class Uplink implements AutoCloseable {
    private static final int MAX_MESSAGE =
            16 + Batch.MAX_BYTES + Batch.LIMIT * Roster.MAX_MEMBERS * RouteCipher.KEY_BYTES;

    /** A message of the first server, with the second's shares. */
    record Reply(byte kind, ByteBuffer first, ByteBuffer second) {}

    private final List<Link> links = new ArrayList<>();
    private final List<Channel> servers = new ArrayList<>();
    private final Exchange exchange;

    /** Connects to the first two parties of a network, which must describe the same exchange. */
    public Uplink(Network network, Identity identity, Options options, Map<String, String> terms) {
        try {
            for (Peer server : network.peers().subList(0, Roles.SERVERS)) {
                Link link = Link.dial(server, identity, options, Messages.TOPIC, terms);
                links.add(link);
                servers.add(link.channel(Messages.STREAM));
            }
            byte[] greeting = Bytes.concat(
                    Longs.toByteArray(new SecureRandom().nextLong()),
                    Longs.toByteArray(options.timeout().toNanos() / 4));
            servers.forEach(server -> server.send(greeting));
            this.exchange = Messages.receive(servers.get(0), Exchange.MAX_BYTES, Exchange::read);
            if (!Arrays.equals(
                    exchange.encode(), Messages.receive(servers.get(1), Exchange.MAX_BYTES, Messages::rest))) {
                throw servers.get(1).reject("describes another exchange than the first server");
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Returns the members and the rules, as both servers state them. */
    public Exchange exchange() {
        return exchange;
    }

    /** Returns how many bytes went to the servers. */
    public long sent() {
        return links.stream().mapToLong(link -> link.traffic().sent()).sum();
    }

    /** Hangs up at once, from any thread. The servers then withdraw this proxy's routes. */
    @Override
    public void close() {
        servers.forEach(server -> server.reject("is no longer needed"));
        links.forEach(Link::close);
    }

    void send(byte[] toFirst, byte[] toSecond) {
        servers.get(0).send(toFirst);
        servers.get(1).send(toSecond);
    }

    Reply receive() {
        ByteBuffer first = ByteBuffer.wrap(Messages.receive(servers.get(0), MAX_MESSAGE, Messages::rest));
        ByteBuffer second = ByteBuffer.wrap(Messages.receive(servers.get(1), MAX_MESSAGE, Messages::rest));
        if (!first.hasRemaining() || !second.hasRemaining() || first.get() != second.get()) {
            throw reject("it is of another kind than the second server's");
        }
        return new Reply(first.get(0), first, second);
    }

    PeerException reject(String problem) {
        return servers.get(0).reject("sent a bad message: " + problem);
    }
}
