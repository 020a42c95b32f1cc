package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.kernel.AesCtr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** What one AS keeps secret, and how it reads its answer. Its neighbours are in the order of their ASNs. */
final class Policy {
    /** Stands in a rule for every neighbour. */
    static final int ANY = -1;

    private record Rule(int from, int to, boolean exported) {}

    private final long asn;
    private final long[] neighbours;
    private final Relation[] relations;
    private final byte[] preferences;
    private final List<Rule> rules = new ArrayList<>();

    /** Starts with the preferences and exports that follow from the relations. */
    Policy(long asn, long[] neighbours, LinkFile links) {
        this.asn = asn;
        this.neighbours = neighbours;
        this.relations = Arrays.stream(neighbours)
                .mapToObj(neighbour -> links.relation(asn, neighbour))
                .toArray(Relation[]::new);
        this.preferences = new byte[neighbours.length];
        IntStream.range(0, neighbours.length).forEach(i -> preferences[i] = relations[i].preference);
    }

    /** Returns a negative number for an AS that is no neighbour. */
    int positionOf(long neighbour) {
        return Arrays.binarySearch(neighbours, neighbour);
    }

    /** Stands in a rule for the AS's own routes. */
    int self() {
        return neighbours.length;
    }

    void prefer(int neighbour, int preference) {
        preferences[neighbour] = (byte) preference;
    }

    /** Overrides all earlier rules for the same pairs. */
    void export(int from, int to, boolean exported) {
        rules.add(new Rule(from, to, exported));
    }

    /** Whether it passes on no neighbour's routes. */
    boolean isStub(Algorithm algorithm) {
        if (algorithm == Algorithm.RELATIONS || rules.isEmpty()) {
            return !Arrays.asList(relations).contains(Relation.CUSTOMER);
        }
        return IntStream.range(0, self()).mapToObj(this::row).allMatch(BitSet::isEmpty);
    }

    /** Returns two XOR shares of the secret that {@link Algorithm} describes. */
    List<byte[]> share(Algorithm algorithm, AesCtr random) {
        byte[] secret = new byte[algorithm.secretBytes(self())];
        IntStream.range(0, self())
                .forEach(i -> secret[i] = algorithm == Algorithm.RELATIONS ? relations[i].bits : preferences[i]);
        if (algorithm == Algorithm.PREFERENCES) {
            BitSet customers = customers();
            for (int from = 0; from <= self(); from++) {
                byte[] row = row(from, customers).toByteArray();
                System.arraycopy(row, 0, secret, Algorithm.rowAt(self(), from), row.length);
            }
        }
        byte[] mask = random.nextBytes(secret.length);
        for (int i = 0; i < secret.length; i++) {
            secret[i] ^= mask[i];
        }
        return List.of(mask, secret);
    }

    /**
     * Returns the next hop, given both servers' shares of a byte for each neighbour. That is zero unless the neighbour has a
     * route for this AS. An AS that the servers kept gets only its best one; a stub gets all, with their lengths, and chooses.
     */
    OptionalLong nextHop(Algorithm algorithm, long destination, byte[] first, byte[] second) {
        if (destination == asn) {
            return OptionalLong.of(asn);
        }
        Comparator<Integer> best = algorithm == Algorithm.RELATIONS
                ? Comparator.<Integer, Relation>comparing(i -> relations[i]).thenComparing(i -> first[i] ^ second[i])
                : Comparator.comparing(i -> -preferences[i]);
        return IntStream.range(0, self())
                .filter(i -> first[i] != second[i] && (algorithm == Algorithm.RELATIONS || preferences[i] > 0))
                .boxed()
                .min(best.thenComparing(Comparator.naturalOrder()))
                .map(i -> OptionalLong.of(neighbours[i]))
                .orElse(OptionalLong.empty());
    }

    private BitSet customers() {
        BitSet customers = new BitSet();
        IntStream.range(0, self())
                .filter(i -> relations[i] == Relation.CUSTOMER)
                .forEach(customers::set);
        return customers;
    }

    private BitSet row(int from) {
        return row(from, customers());
    }

    /** Its own routes and its customers' go to all, and others to customers. None goes back to where it came from. */
    private BitSet row(int from, BitSet customers) {
        BitSet row = (BitSet) customers.clone();
        if (from == self() || customers.get(from)) {
            row.set(0, self());
        }
        for (Rule rule : rules) {
            if (rule.from() == from || rule.from() == ANY && from != self()) {
                row.set(Math.max(0, rule.to()), rule.to() == ANY ? self() : rule.to() + 1, rule.exported());
            }
        }
        row.clear(from);
        return row;
    }
}
