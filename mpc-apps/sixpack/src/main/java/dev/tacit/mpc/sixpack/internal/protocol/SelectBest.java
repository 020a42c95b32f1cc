package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.gmw.Gmw;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One server's side of SELECT-BEST (Demmler's thesis, 6.5.5): for each prefix and member, a tournament among the routes
 * by whether the member ranks them highest, which the export policy masks, and then by the first server's port preferences. The servers
 * learn nothing but the number of routes of each prefix, unless they collude. For one thread.
 */
final class SelectBest {
    /**
     * One route of a contested prefix.
     *
     * @param policy this server's share
     * @param portPreference of its announcer; only the first server's counts
     */
    record Candidate(byte[] policy, int portPreference) {}

    /** The winner's position among its prefix's routes, from 1, or 0 if the member can have none. */
    static final Type WINNER = Type.uint(16);

    private static final int PORT_BITS = 4;
    private static final int CANDIDATES_PER_RUN = 1 << 18;
    private static final int POLICY_BIT = 1;
    private static final int FIRST_PORT_BIT = 2;
    // Below this, padding costs less than the rounds of another run.
    private static final int SPLIT_CANDIDATES = 1 << 14;

    /**
     * A prefix to decide for some members.
     *
     * @param routes two or more; ties go to the first
     * @param ranks holds from {@code firstRank} on this server's share of a {@linkplain #shortlist shortlist}
     */
    record Contest(List<Candidate> routes, int[] members, byte[] ranks, int firstRank) {}

    private record Shape(int members, int routes, int prefixes) implements Circuits.Shape {
        @Override
        public Program program() {
            return SelectBest.program(members, routes, prefixes);
        }

        @Override
        public boolean isSmall() {
            return routes <= 32 && prefixes <= 2;
        }
    }

    private record Contender(SecretInt score, SecretInt position) {}

    private final Circuits circuits;
    private final int members;

    SelectBest(Circuits circuits, int members) {
        this.circuits = circuits;
        this.members = members;
    }

    /**
     * A lane is one prefix for one member. It has a byte for each route: the shortlist's bit, the policy's bit, and the standing of
     * the announcer's port, of which the second server's share is zero.
     */
    static Program program(int members, int routes, int prefixes) {
        int portBits = Math.min(PORT_BITS, IntMath.log2(routes, RoundingMode.CEILING));
        return Program.build(p -> {
                    SecretInt offers = p.inputShares("offers", Type.uint(8 * routes), prefixes * members);
                    List<Contender> field = new ArrayList<>();
                    for (int route = 0; route < routes; route++) {
                        SecretInt rank = offers.bit(8 * route).and(offers.bit(8 * route + POLICY_BIT));
                        SecretInt port = offers.bits(8 * route + FIRST_PORT_BIT, portBits);
                        field.add(new Contender(SecretInt.concat(List.of(port, rank)), p.constant(WINNER, route + 1)));
                    }
                    Contender best = tournament(field);
                    // Without this, a member would learn the port preferences among routes that it cannot have.
                    SecretInt any = best.score().bit(portBits);
                    p.outputShares("winner", any.select(best.position(), p.constant(WINNER, 0)));
                })
                .in(Gmw.SHARING)
                // The lanes share the rounds, so it is the ANDs that cost.
                .optimizedFor(Program.Goal.SIZE);
    }

    /**
     * A member's step before it shares its ranks, a byte for each route and member with the member counting faster: each
     * becomes 1 if no route outranks it and it is not 0. Ports only break ties, so the winner is the same in half the gates.
     */
    static byte[] shortlist(byte[] ranks, int members) {
        int[] best = new int[members];
        Arrays.fill(best, 1);
        for (int first = 0; first < ranks.length; first += members) {
            for (int member = 0; member < members; member++) {
                best[member] = Math.max(best[member], ranks[first + member]);
            }
        }
        byte[] shortlist = new byte[ranks.length];
        for (int first = 0; first < ranks.length; first += members) {
            for (int member = 0; member < members; member++) {
                shortlist[first + member] = (byte) (best[member] - 1 - ranks[first + member] >>> 31);
            }
        }
        return shortlist;
    }

    /** Has setup prepared for a single prefix with the commonest numbers of routes. */
    void expectUpdates() {
        IntStream.rangeClosed(2, 4).forEach(routes -> circuits.expect(new Shape(members, routes, 1)));
    }

    /** Returns for each contest this server's share of its members' {@linkplain #WINNER winners}. */
    byte[][] run(List<Contest> contests) {
        Map<Integer, List<Integer>> bySize = IntStream.range(0, contests.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> Circuits.roundUp(contests.get(i).routes().size()), TreeMap::new, Collectors.toList()));
        byte[][] winners = new byte[contests.size()][];
        bySize.forEach((routes, positions) -> {
            int left = positions.stream()
                    .mapToInt(i -> contests.get(i).members().length)
                    .sum();
            for (int from = 0, to = 0; from < positions.size(); from = to) {
                int most = members * prefixesToRun(routes, IntMath.divide(left, members, RoundingMode.CEILING));
                int lanes = 0;
                while (to < positions.size()
                        && lanes + contests.get(positions.get(to)).members().length <= most) {
                    lanes += contests.get(positions.get(to++)).members().length;
                }
                left -= lanes;
                List<Integer> some = positions.subList(from, to);
                ByteBuffer shares = ByteBuffer.wrap(evaluate(routes, lanes, Lists.transform(some, contests::get)));
                for (int position : some) {
                    winners[position] = new byte[contests.get(position).members().length * WINNER.bytes()];
                    shares.get(winners[position]);
                }
            }
        });
        return winners;
    }

    private static Contender tournament(List<Contender> field) {
        if (field.size() == 1) {
            return field.get(0);
        }
        int half = (field.size() + 1) / 2;
        Contender first = tournament(field.subList(0, half));
        Contender second = tournament(field.subList(half, field.size()));
        SecretInt upset = second.score().greaterThan(first.score());
        return new Contender(
                upset.select(second.score(), first.score()), upset.select(second.position(), first.position()));
    }

    /** Returns a power of two. Prefixes that would leave much of a long run empty are split over several. */
    private int prefixesToRun(int routes, int prefixes) {
        int padded = IntMath.ceilingPowerOfTwo(prefixes);
        boolean wasteful = (long) (padded - prefixes) * members * routes > SPLIT_CANDIDATES;
        return Math.min(
                Integer.highestOneBit(wasteful ? prefixes : padded),
                Integer.highestOneBit(Math.max(1, CANDIDATES_PER_RUN / routes / members)));
    }

    private byte[] evaluate(int routes, int lanes, List<Contest> contests) {
        int prefixes = IntMath.ceilingPowerOfTwo(IntMath.divide(lanes, members, RoundingMode.CEILING));

        byte[] offers = new byte[prefixes * members * routes];
        int lane = 0;
        for (Contest contest : contests) {
            int[] audience = contest.members();
            int[] standings = standings(contest.routes());
            for (int route = 0; route < standings.length; route++) {
                byte[] policy = contest.routes().get(route).policy();
                int port = circuits.isFirst() ? standings[route] << FIRST_PORT_BIT : 0;
                for (int member = 0; member < audience.length; member++) {
                    int rank = contest.ranks()[contest.firstRank() + route * audience.length + member] & 1;
                    offers[(lane + member) * routes + route] =
                            (byte) (port | Policies.bit(policy, audience[member]) << POLICY_BIT | rank);
                }
            }
            lane += audience.length;
        }
        return circuits.run(
                new Shape(members, routes, prefixes),
                Inputs.of("offers", circuits.input(Type.uint(8 * routes), offers)),
                "winner");
    }

    /** Only the order of a prefix's preferences matters, and that takes fewer bits among few routes. */
    private static int[] standings(List<Candidate> routes) {
        int present = 0;
        for (Candidate route : routes) {
            present |= 1 << route.portPreference();
        }
        int[] standings = new int[routes.size()];
        for (int route = 0; route < standings.length; route++) {
            standings[route] =
                    Integer.bitCount(present & (1 << routes.get(route).portPreference()) - 1);
        }
        return standings;
    }
}
