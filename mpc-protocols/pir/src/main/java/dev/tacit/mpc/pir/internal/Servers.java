package dev.tacit.mpc.pir.internal;

import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A client's anonymous links to all servers of a database, on which they first settle on one version of it. */
public final class Servers implements AutoCloseable {
    private static final int ID_BYTES = 32;

    private final List<Link> links = new CopyOnWriteArrayList<>();
    private final List<Channel> channels;

    public Servers(Network network, Options options, String topic) {
        try {
            channels = Loopback.runRoles(network.peers().stream()
                    .<Supplier<Channel>>map(server -> () -> {
                        Link link = OpenCalls.callAnonymously(server, options, topic);
                        links.add(link);
                        return link.channel(OpenServer.STREAM);
                    })
                    .toList());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The server's part of {@link #chooseVersion}. The version holds for the whole connection. */
    public static <T> T offerVersions(Channel channel, int place, List<T> versions, Function<T, String> idOf) {
        channel.send(Bytes.concat(
                new byte[] {(byte) place},
                HexFormat.of().parseHex(versions.stream().map(idOf).collect(Collectors.joining()))));
        String chosen = HexFormat.of().formatHex(channel.receiveBytes(ID_BYTES));
        return versions.stream()
                .filter(version -> idOf.apply(version).equals(chosen))
                .findFirst()
                .orElseThrow(() -> channel.reject("asked for a version that was not offered"));
    }

    /** Returns the id of the newest version that all servers have. */
    public String chooseVersion() {
        List<String> common = new ArrayList<>();
        for (int place = 0; place < channels.size(); place++) {
            Channel channel = channels.get(place);
            try (Buffer offer = channel.receiveAtMost(1 + 2 * ID_BYTES)) {
                if (offer.length() % ID_BYTES != 1 || offer.length() == 1 || offer.getByte(0) != place) {
                    throw channel.reject("is not server " + (place + 1) + "; list the servers in their own order");
                }
                List<String> ids = Splitter.fixedLength(2 * ID_BYTES)
                        .splitToList(HexFormat.of().formatHex(offer.from(1).toByteArray()));
                if (place == 0) {
                    common.addAll(ids);
                }
                common.retainAll(ids);
            }
            if (common.isEmpty()) {
                throw channel.reject(
                        "has no version of the database in common with the servers before it; try again later");
            }
        }
        channels.forEach(channel -> channel.send(HexFormat.of().parseHex(common.get(0))));
        return common.get(0);
    }

    public List<Channel> channels() {
        return channels;
    }

    public Traffic traffic() {
        return links.stream().map(Link::traffic).reduce(Traffic.NONE, Traffic::plus);
    }

    @Override
    public void close() {
        links.forEach(Link::close);
    }
}
