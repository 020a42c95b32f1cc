package dev.tacit.mpc.sixpack.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CircuitsTest {
    @Test
    void bothBenchmarksVerifyTheirResults() {
        for (Benchmark benchmark : List.of(new ExportAllBenchmark(), new SelectBestBenchmark())) {
            try (Benchmark.Trial trial = benchmark.start(Options.defaults())) {
                assertThat(trial.run().bytes()).isPositive();
            }
        }
    }

    @Test
    void anExportCostsOneMultiplexer() {
        assertThat(ExportAll.program(750, 16).cost(2).andGates()).isEqualTo(750 * 16);
    }

    @Test
    void thePolicyMasksRanksAndPortsStayHiddenWithoutARoute() {
        // Member 0 may have nothing, member 1 only the first route, member 2 both; each ranks both alike.
        List<SelectBest.Candidate> routes = List.of(
                new SelectBest.Candidate(new byte[] {0b110}, 0), new SelectBest.Candidate(new byte[] {0b100}, 9));
        assertThat(winners(List.of(routes), new byte[][] {{7, 7}, {7, 7}, {7, 7}}))
                .isDeepEqualTo(new long[][] {{0}, {1}, {2}});
    }

    @Test
    void selectsAmongAnyNumberOfRoutes() {
        Random random = new Random(1);
        List<List<SelectBest.Candidate>> prefixes = IntStream.of(2, 9, 3, 17, 2, 5, 4, 2, 300, 8)
                .mapToObj(routes -> Stream.generate(() ->
                                new SelectBest.Candidate(new byte[] {(byte) random.nextInt()}, random.nextInt(16)))
                        .limit(routes)
                        .toList())
                .toList();
        byte[][] ranks = new byte[8][prefixes.stream().mapToInt(List::size).sum()];
        long[][] expected = new long[ranks.length][prefixes.size()];
        for (int member = 0; member < ranks.length; member++) {
            for (int prefix = 0, at = 0; prefix < prefixes.size(); prefix++) {
                int best = 15;
                for (int route = 0; route < prefixes.get(prefix).size(); route++, at++) {
                    SelectBest.Candidate candidate = prefixes.get(prefix).get(route);
                    ranks[member][at] =
                            (byte) (random.nextInt(2 + 2 * member) * Policies.bit(candidate.policy(), member));
                    int score = 16 * ranks[member][at] + candidate.portPreference();
                    if (score > best) {
                        best = score;
                        expected[member][prefix] = route + 1;
                    }
                }
            }
        }
        assertThat(winners(prefixes, ranks)).isDeepEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"0,284", "1,284", "63,284", "64,540", "300,2076", "2048,16412"})
    void routesArePaddedAndBoundToTheirPrefixAndAnnouncer(int hops, int size) {
        Route route = Route.of(AsPath.parse("64501 ".repeat(hops)));
        Prefix prefix = Prefix.parse("10.0.0.0/8");
        byte[] key = AesCtr.random(Kernel.fastest()).nextBytes(16);
        RouteCipher cipher = new RouteCipher();
        Update.Announce sealed = cipher.seal(3, prefix, route, key);
        assertThat(sealed.sealed()).hasSize(size);
        assertThat(cipher.openOrDecoy(sealed, key, false)).contains(route);
        assertThat(cipher.openOrDecoy(sealed, new byte[16], true))
                .as("a decoy")
                .isPresent()
                .get()
                .isNotEqualTo(route);
        assertThat(cipher.seal(3, prefix, route, key).sealed()).isNotEqualTo(sealed.sealed());
        assertThat(cipher.open(sealed, new byte[16])).isEmpty();
        assertThat(cipher.open(new Update.Announce(4, prefix, sealed.sealed()), key))
                .isEmpty();
        assertThat(cipher.open(new Update.Announce(3, Prefix.parse("a00::/8"), sealed.sealed()), key))
                .isEmpty();
    }

    /** The first server holds the values as its share, and the second zeros. */
    private static long[][] winners(List<List<SelectBest.Candidate>> prefixes, byte[][] ranks) {
        int[] members = IntStream.range(0, ranks.length).toArray();
        List<SelectBest.Contest> values = new ArrayList<>();
        List<SelectBest.Contest> zeros = new ArrayList<>();
        int first = 0;
        for (List<SelectBest.Candidate> routes : prefixes) {
            byte[] own = new byte[routes.size() * members.length];
            for (int i = 0; i < own.length; i++) {
                own[i] = ranks[i % members.length][first + i / members.length];
            }
            first += routes.size();
            values.add(new SelectBest.Contest(routes, members, SelectBest.shortlist(own, members.length), 0));
            zeros.add(new SelectBest.Contest(
                    Collections.nCopies(routes.size(), new SelectBest.Candidate(new byte[1], 0)),
                    members,
                    new byte[own.length],
                    0));
        }
        List<byte[][]> shares = Loopback.run(
                2,
                session -> new SelectBest(new Circuits(session), ranks.length)
                        .run(session.me().index() == 0 ? values : zeros));
        return IntStream.of(members)
                .mapToObj(member -> IntStream.range(0, prefixes.size())
                        .mapToLong(prefix -> Values.ofBytes(
                                        SelectBest.WINNER,
                                        XorShares.combine(shares.get(0)[prefix], shares.get(1)[prefix]))
                                .getLong(member))
                        .toArray())
                .toArray(long[][]::new);
    }
}
