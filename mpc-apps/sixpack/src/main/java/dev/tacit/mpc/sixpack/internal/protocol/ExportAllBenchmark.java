package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.kernel.AesCtr;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times EXPORT-ALL as the servers run it, from the members' shares to the shares for each member. */
public final class ExportAllBenchmark implements Benchmark.Scalable {
    static final int MEMBERS = 750;

    @Override
    public String name() {
        return "export-all";
    }

    @Override
    public String workload() {
        return "SIXPACK's EXPORT-ALL for " + MEMBERS + " members, a batch of one route from each, servers only";
    }

    @Override
    public String unit() {
        return "route";
    }

    @Override
    public Trial start(Options options, int scale) {
        int routes = scale * MEMBERS;
        AesCtr random = AesCtr.random(options.kernel());
        // Any two random strings are shares of a random one.
        List<List<ExportAll.Route>> shares = Stream.generate(() -> Stream.generate(() -> new ExportAll.Route(
                                random.nextBytes(RouteCipher.KEY_BYTES), random.nextBytes(Policies.bytes(MEMBERS))))
                        .limit(routes)
                        .toList())
                .limit(Roles.SERVERS)
                .toList();
        byte[][] expected = new byte[MEMBERS][routes * RouteCipher.KEY_BYTES];
        for (int route = 0; route < routes; route++) {
            ExportAll.Route first = shares.get(0).get(route);
            ExportAll.Route second = shares.get(1).get(route);
            byte[] key = XorShares.combine(first.key(), second.key());
            byte[] policy = XorShares.combine(first.policy(), second.policy());
            for (int member = 0; member < MEMBERS; member++) {
                if (Policies.bit(policy, member) == 1) {
                    System.arraycopy(key, 0, expected[member], route * key.length, key.length);
                }
            }
        }
        List<int[]> alone = IntStream.range(0, MEMBERS)
                .mapToObj(member -> new int[] {member})
                .toList();
        Map<Session, ExportAll> servers = new ConcurrentHashMap<>();
        return new SessionTrial<>(
                Roles.SERVERS,
                options,
                routes,
                session -> servers.computeIfAbsent(session, own -> new ExportAll(new Circuits(own), MEMBERS))
                        .run(shares.get(session.me().index()), alone),
                results -> combineTo(expected, results));
    }

    /** Returns whether both servers' shares give every member what it is due. */
    static boolean combineTo(byte[][] expected, List<byte[][]> shares) {
        return IntStream.range(0, expected.length)
                .allMatch(member -> Arrays.equals(
                        expected[member], XorShares.combine(shares.get(0)[member], shares.get(1)[member])));
    }
}
