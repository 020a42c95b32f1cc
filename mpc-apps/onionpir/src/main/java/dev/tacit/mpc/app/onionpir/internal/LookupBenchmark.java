package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Maps;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.onionpir.internal.Crypto;
import dev.tacit.mpc.onionpir.internal.Directory;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.pir.PirServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Looks up keys at two mirrors, on one connection to each. */
public final class LookupBenchmark implements Benchmark.Scalable {
    private static final int USERS = 1_000_000;
    private static final int LOOKUPS = 100;

    @Override
    public String name() {
        return "onionpir-lookup";
    }

    @Override
    public String workload() {
        return "rounds of 100 key lookups in a directory of a million users, two mirrors";
    }

    @Override
    public String unit() {
        return "round";
    }

    @Override
    public Trial start(Options options, int scale) {
        int lookups = scale * LOOKUPS;
        List<PirServer> servers = new ArrayList<>();
        ScratchDirectory scratch = ScratchDirectory.create();
        PirClient mirrors = Directory.connect(publish(scratch, servers, options), options);
        return new Trial() {
            @Override
            public Sample run() {
                List<String> asked = new Random()
                        .ints(0, USERS)
                        .distinct()
                        .limit(lookups)
                        .mapToObj(LookupBenchmark::address)
                        .toList();
                long before = mirrors.traffic().sent() + mirrors.traffic().received();
                long start = System.nanoTime();
                Map<String, byte[]> keys = Directory.read(mirrors).lookUp(mirrors, asked, lookups);
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                checkState(
                        asked.stream().allMatch(address -> Arrays.equals(keys.get(address), keyOf(address))),
                        "the benchmark computed a wrong result");
                return new Sample(
                        1, elapsed, mirrors.traffic().sent() + mirrors.traffic().received() - before);
            }

            @Override
            public void close() {
                mirrors.close();
                servers.forEach(PirServer::close);
                scratch.close();
            }
        };
    }

    private static Network publish(ScratchDirectory scratch, List<PirServer> servers, Options options) {
        Identity control = Identity.generate("control");
        List<Peer> peers = new ArrayList<>(List.of(Peer.of("control", control.certificate())));
        Map<String, byte[]> users = Maps.asMap(
                IntStream.range(0, USERS).mapToObj(LookupBenchmark::address).collect(Collectors.toSet()),
                LookupBenchmark::keyOf);
        try {
            // No token is made here, so any number of the right size serves as their key.
            Directory.publish(
                    users,
                    new Tokens(BigInteger.ONE.setBit(Tokens.MODULUS_BITS - 1)),
                    1,
                    2,
                    2,
                    control,
                    scratch.path());
            for (int place = 0; place < 2; place++) {
                Identity identity = Identity.generate("mirror" + place);
                PirServer.Settings settings =
                        new PirServer.Settings(scratch.path(), place, false, new ServerLimits(1, 1, Double.MAX_VALUE));
                servers.add(new PirServer(
                        settings, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), identity, options));
                peers.add(Peer.of(identity.toString(), identity.certificate())
                        .at(servers.get(place).address()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Network.of(peers);
    }

    private static String address(int number) {
        return "user" + number + "@example.org";
    }

    private static byte[] keyOf(String address) {
        return Arrays.copyOf(Wire.bytes(address), Crypto.KEY);
    }
}
