package dev.tacit.mpc.sixpack.internal.protocol;

import static dev.tacit.mpc.sixpack.internal.protocol.ExportAllBenchmark.MEMBERS;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.kernel.AesCtr;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times SELECT-BEST as the servers run it, from the members' shares to the shares for each member. */
public final class SelectBestBenchmark implements Benchmark.Scalable {
    private static final int ROUTES = 7;
    private static final int PREFIXES = 64;

    @Override
    public String name() {
        return "select-best";
    }

    @Override
    public String workload() {
        return "SIXPACK's SELECT-BEST for " + MEMBERS + " members, " + PREFIXES + " prefixes of " + ROUTES
                + " routes, servers only";
    }

    @Override
    public String unit() {
        return "prefix";
    }

    @Override
    public Trial start(Options options, int scale) {
        int prefixes = scale * PREFIXES;
        AesCtr random = AesCtr.random(options.kernel());
        List<List<SelectBest.Contest>> shares =
                List.of(randomShare(random, prefixes, Ranking.HIGHEST), randomShare(random, prefixes, 0));
        byte[][] expected = new byte[prefixes][];
        Arrays.setAll(
                expected,
                prefix -> Values.of(
                                SelectBest.WINNER,
                                IntStream.range(0, MEMBERS)
                                        .mapToLong(member -> winner(
                                                shares.get(0).get(prefix),
                                                shares.get(1).get(prefix),
                                                member))
                                        .toArray())
                        .toBytes());
        Map<Session, SelectBest> servers = new ConcurrentHashMap<>();
        return new SessionTrial<>(
                Roles.SERVERS,
                options,
                prefixes,
                session -> servers.computeIfAbsent(session, own -> new SelectBest(new Circuits(own), MEMBERS))
                        .run(shares.get(session.me().index())),
                results -> ExportAllBenchmark.combineTo(expected, results));
    }

    private static List<SelectBest.Contest> randomShare(AesCtr random, int prefixes, int portMask) {
        Supplier<SelectBest.Candidate> route = () ->
                new SelectBest.Candidate(random.nextBytes(Policies.bytes(MEMBERS)), random.nextBytes(1)[0] & portMask);
        int[] everyone = IntStream.range(0, MEMBERS).toArray();
        return Stream.generate(() -> new SelectBest.Contest(
                        Stream.generate(route).limit(ROUTES).toList(), everyone, random.nextBytes(ROUTES * MEMBERS), 0))
                .limit(prefixes)
                .toList();
    }

    private static int winner(SelectBest.Contest first, SelectBest.Contest second, int member) {
        int winner = 0;
        int best = 0;
        for (int route = 0; route < ROUTES; route++) {
            SelectBest.Candidate candidate = first.routes().get(route);
            byte[] otherPolicy = second.routes().get(route).policy();
            int at = route * MEMBERS + member;
            int rank = (first.ranks()[at] ^ second.ranks()[at]) & 1;
            int score = rank * (Ranking.HIGHEST + 1) + candidate.portPreference();
            if (Policies.bit(candidate.policy(), member) != Policies.bit(otherPolicy, member)
                    && rank > 0
                    && score > best) {
                winner = route + 1;
                best = score;
            }
        }
        return winner;
    }
}
