package dev.tacit.mpc.internal.net;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.RateLimiter;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.spi.Channel;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;

/** Counts the connections and the spending of anonymous callers, by address. */
public final class Admission {
    private static final int IPV6_NETWORK_BYTES = 8;
    private static final int MAX_REMEMBERED = 100_000;

    private final ServerLimits limits;
    private final Duration patience;
    private final Multiset<String> connected = HashMultiset.create();
    private final LoadingCache<String, RateLimiter> rates;

    public Admission(ServerLimits limits, Duration patience) {
        this.limits = limits;
        this.patience = patience;
        this.rates = CacheBuilder.newBuilder()
                .maximumSize(MAX_REMEMBERED)
                .build(CacheLoader.from(() -> RateLimiter.create(limits.rate())));
    }

    public synchronized Optional<OpenServer.Caller> admit(NettyLink link) {
        String address = link.remoteAddress()
                .map(InetAddress::getAddress)
                .map(bytes -> HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES)))
                .orElse("");
        if (link.isAnonymous()) {
            if (connected.size() >= limits.connections()
                    || connected.count(address) >= limits.connectionsPerAddress()) {
                return Optional.empty();
            }
            connected.add(address);
        }
        return Optional.of(new Admitted(link, address));
    }

    public synchronized void release(OpenServer.Caller caller) {
        if (caller.peer().isEmpty()) {
            connected.remove(((Admitted) caller).address);
        }
    }

    private final class Admitted implements OpenServer.Caller {
        private final NettyLink link;
        private final Channel channel;
        private final String address;

        Admitted(NettyLink link, String address) {
            this.link = link;
            this.channel = link.channel(OpenServer.STREAM);
            this.address = address;
        }

        @Override
        public Channel channel() {
            return channel;
        }

        @Override
        public Optional<Peer> peer() {
            return link.isAnonymous() ? Optional.empty() : Optional.of(link.peer());
        }

        @Override
        public void spend(int units) {
            if (!rates.getUnchecked(address).tryAcquire(units, patience)) {
                throw channel.reject("is over the limit on the rate of requests; try again later");
            }
        }
    }
}
