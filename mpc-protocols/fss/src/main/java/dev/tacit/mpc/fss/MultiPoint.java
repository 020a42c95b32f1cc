package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.fss.internal.Buckets;
import dev.tacit.mpc.fss.internal.Pairing;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.library.Waksman;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Multi-point function secret sharing after Reichert, "Multi-Point Function Secret Sharing using Cuckoo Hashing". One
 * party knows t points of a domain, and both have XOR shares of a value for each. They get XOR shares of the vector that
 * has the values at the points and zeros elsewhere. Against a semi-honest peer, neither learns the values, and the other
 * party learns nothing of the points but their number.
 *
 * <p>An instance keeps its buckets for any number of sharings on its session. Both parties call in the same order, between
 * programs. For one thread at a time.
 */
public final class MultiPoint {
    /** The most points in one sharing. */
    public static final int MAX_POINTS = 1 << 16;

    /** The most bytes of a vector whose values are padded to blocks of 16. */
    public static final int MAX_VECTOR_BYTES = 1 << 28;

    private static final int BYTES_AT_ONCE = 1 << 23;

    /** How the points are split among point functions. */
    public enum Method {
        /**
         * One over each bucket of a cuckoo table, three domains' worth in all. A Waksman network under the points' owner's
         * control moves the values to their buckets, and an empty bucket shares the value zero in the same way.
         */
        CUCKOO,
        /** One over the whole domain for each point, which is quicker for a handful. */
        NAIVE
    }

    private record Batching(Buckets buckets, Waksman network, Program routing) {}

    private final Session session;
    private final Party owner;
    private final int domain;
    private final int points;
    private final Type type;
    private final @Nullable Batching batching;

    /**
     * Agrees with the other party on the sizes and on fresh hash functions, and fills the buckets.
     *
     * @param owner who will know the points
     */
    public MultiPoint(Session session, Party owner, Method method, int domain, int points, Type type) {
        checkSizes(domain, points, type);
        checkArgument(owner.index() < 2, "the points' owner is one of the two parties");
        this.session = session;
        this.owner = owner;
        this.domain = domain;
        this.points = points;
        this.type = type;
        byte[] key = Pairing.agree(
                session, method + " sharing of " + owner + "'s " + points + " points of " + type + " among " + domain);
        this.batching = method == Method.CUCKOO ? batch(key) : null;
    }

    /** Refuses sizes that the constructor would refuse. */
    public static void checkSizes(int domain, int points, Type type) {
        int most = MAX_VECTOR_BYTES / Blocks.padded(type.bytes());
        checkArgument(domain > 0 && domain <= most, "the domain has 1 to %s points", most);
        checkArgument(
                points > 0 && points <= Math.min(domain, MAX_POINTS),
                "there are 1 to %s points",
                Math.min(domain, MAX_POINTS));
    }

    /** Shares a vector as the party that knows the points, which must differ. Value i goes to point i of the array. */
    public Shares shareAt(int[] at, Shares values) {
        checkArgument(session.me().equals(owner), "the points are the other party's");
        checkPoints(at, points, domain);
        return share(at, values);
    }

    /** Shares a vector as the party that does not know the points. */
    public Shares shareAtPeers(Shares values) {
        checkArgument(!session.me().equals(owner), "the points are this party's");
        return share(null, values);
    }

    static void checkPoints(int[] at, int count, int domain) {
        checkArgument(at.length == count, "there must be %s points", count);
        checkArgument(
                Arrays.stream(at).allMatch(point -> point >= 0 && point < domain), "a point lies outside the domain");
        checkArgument(Arrays.stream(at).distinct().count() == count, "a point is given twice");
    }

    private Batching batch(byte[] key) {
        Buckets buckets =
                new Buckets(new CuckooHash(session.options().kernel(), key, CuckooHash.cellsFor(points)), domain);
        Waksman network = Waksman.of(buckets.count());
        return new Batching(
                buckets,
                network,
                Program.build(p -> {
                            SecretInt values = p.inputShares("values", type, buckets.count());
                            p.outputShares(
                                    "routed",
                                    network.permute(values, p.input("switches", owner, Type.BIT, network.switches())));
                        })
                        .in(Gmw.SHARING));
    }

    private Shares share(int @Nullable [] at, Shares values) {
        Values own = Pairing.own(session, values);
        checkArgument(own.type().equals(type) && own.lanes() == points, "there must be %s values of %s", points, type);
        int rowBytes = Blocks.padded(type.bytes());
        byte[] vector = new byte[domain * rowBytes];
        if (batching == null) {
            long[] positions =
                    at == null ? null : Arrays.stream(at).asLongStream().toArray();
            expand(generate(domain, positions, own), (first, rows) -> addAll(rows, vector));
        } else {
            Buckets buckets = batching.buckets();
            expand(
                    generateByBucket(batching, at, own),
                    (first, rows) -> buckets.scatter(first, rows, rowBytes / Long.BYTES, vector));
        }
        return Pairing.shares(session, Blocks.toValues(type, vector));
    }

    private DpfKeys generateByBucket(Batching batching, int @Nullable [] at, Values own) {
        Buckets buckets = batching.buckets();
        Values padded = Values.ofBytes(type, Arrays.copyOf(own.toBytes(), buckets.count() * type.bytes()));
        Inputs inputs = Inputs.of("values", Pairing.shares(session, padded));
        long[] positions = null;
        if (at != null) {
            int[] sources = buckets.assign(at);
            positions = new long[sources.length];
            for (int bucket = 0, zero = points; bucket < sources.length; bucket++) {
                if (sources[bucket] == CuckooHash.EMPTY) {
                    sources[bucket] = zero++;
                } else {
                    positions[bucket] = buckets.position(bucket, at[sources[bucket]]);
                }
            }
            inputs = inputs.and("switches", batching.network().route(sources));
        }
        return generate(
                buckets.longest(),
                positions,
                session.run(batching.routing(), inputs).getShares("routed").values());
    }

    private DpfKeys generate(int size, long @Nullable [] positions, Values values) {
        Dpf dpf = Dpf.xor(size, type.bytes());
        return positions == null
                ? JointDpf.ofPeers(session, dpf, values.lanes(), values.toBytes())
                : JointDpf.ofOwn(session, dpf, positions, values.toBytes());
    }

    /** Hands on the outputs of several keys at a time, with the number of the first. */
    private void expand(DpfKeys keys, BiConsumer<Integer, LongBuffer> sink) {
        int size = (int) keys.dpf().domain();
        int bytes = keys.dpf().outputBytes(size);
        int atOnce = Math.max(1, Math.min(keys.count(), BYTES_AT_ONCE / bytes));
        try (Buffer rows = Buffer.allocateDirty(atOnce * bytes)) {
            for (int first = 0; first < keys.count(); first += atOnce) {
                int count = Math.min(atOnce, keys.count() - first);
                keys.evaluate(session.options().kernel(), first, count, 0, size, rows.slice(0, count * bytes));
                sink.accept(first, rows.slice(0, count * bytes).asByteBuffer().asLongBuffer());
            }
        }
    }

    private static void addAll(LongBuffer vectors, byte[] sum) {
        while (vectors.hasRemaining()) {
            for (int i = 0; i < sum.length / Long.BYTES; i++) {
                Blocks.xorWord(sum, i, vectors.get());
            }
        }
    }
}
