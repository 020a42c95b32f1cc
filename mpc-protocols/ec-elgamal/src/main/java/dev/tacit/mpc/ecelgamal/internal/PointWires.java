package dev.tacit.mpc.ecelgamal.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Wire keys, their shift and their blinds as random points, under ElGamal (Holz, section 4.4). */
public final class PointWires implements WireEncryption {
    private static final int PAIR_BYTES = 2 * P256.POINT_BYTES;
    /** So many ciphertexts share one inversion and one core. */
    private static final int GROUP = 16;

    @Override
    public String name() {
        return "ec-elgamal";
    }

    @Override
    public int keyBytes() {
        return P256.POINT_BYTES;
    }

    @Override
    public int gatesPerStep() {
        return 256;
    }

    @Override
    public KeyHolder keyHolder() {
        return new Holder();
    }

    @Override
    public Blinder<PointPair> blinder(byte[] publicKey) {
        CurvePoint key = P256.decode(publicKey, 1).get(0);
        checkArgument(!key.isInfinity(), "the key is the point at infinity");
        return new Blinding(new Multiples(key));
    }

    /** Computes some points for each index on all cores, and returns them in affine form. */
    private static List<List<CurvePoint>> forEach(int count, IntFunction<List<CurvePoint>> points) {
        return Lists.partition(IntStream.range(0, count).boxed().toList(), GROUP).parallelStream()
                .flatMap(group -> {
                    List<CurvePoint> all = CurvePoint.normalize(group.stream()
                            .flatMap(i -> points.apply(i).stream())
                            .toList());
                    return Lists.partition(all, all.size() / group.size()).stream();
                })
                .toList();
    }

    private static final class Holder implements KeyHolder {
        private final BigInteger secret = P256.randomScalar();
        private final CurvePoint shift = P256.point(P256.randomScalar()).normalize();

        @Override
        public byte[] publicKey() {
            return P256.encode(P256.point(secret));
        }

        @Override
        public List<Wire> newWires(int count) {
            return forEach(count, i -> newWire()).stream()
                    .map(points -> new Wire(keys(points), P256.encode(points.get(2), points.get(3))))
                    .toList();
        }

        @Override
        public List<Keys> open(byte[] hidden, int count) {
            checkArgument(hidden.length == count * PAIR_BYTES, "%s bytes are not %s ciphertexts", hidden.length, count);
            return forEach(count, i -> {
                        CurvePoint zero = PointPair.decode(
                                        Arrays.copyOfRange(hidden, i * PAIR_BYTES, (i + 1) * PAIR_BYTES))
                                .decrypt(secret);
                        return List.of(zero, zero.add(shift));
                    })
                    .stream()
                    .map(Holder::keys)
                    .toList();
        }

        /** Returns both keys and the ciphertext. With the secret, r A is a multiple of the generator too. */
        private List<CurvePoint> newWire() {
            CurvePoint zero = P256.point(P256.randomScalar());
            BigInteger r = P256.randomScalar();
            CurvePoint mask = P256.point(r.multiply(secret).mod(P256.ORDER));
            return List.of(zero, zero.add(shift), P256.point(r), mask.add(zero));
        }

        private static Keys keys(List<CurvePoint> points) {
            return new Keys(P256.encode(points.get(0)), P256.encode(points.get(1)));
        }
    }

    private record Blinding(Multiples key) implements Blinder<PointPair> {
        @Override
        public PointPair read(byte[] encrypted) {
            return PointPair.decode(encrypted);
        }

        @Override
        public Blinds<PointPair> newBlinds(int count) {
            List<List<CurvePoint>> blinds = forEach(count, i -> {
                CurvePoint blind = P256.point(P256.randomScalar());
                PointPair encrypted = PointPair.encrypt(key, blind);
                return List.of(blind, encrypted.ephemeral(), encrypted.masked());
            });

            return new Blinds<>(
                    blinds.stream()
                            .map(points -> P256.encodeUncompressed(points.get(0)))
                            .toList(),
                    wires -> hide(wires, blinds));
        }

        @Override
        public byte[] blind(byte[] wireKey, byte[] blind) {
            return P256.encode(P256.decode(wireKey, 1).get(0).add(P256.decodeUncompressed(blind)));
        }

        private static byte[] hide(List<PointPair> wires, List<List<CurvePoint>> blinds) {
            return Bytes.concat(forEach(
                            wires.size(),
                            i -> List.of(
                                    wires.get(i).ephemeral().add(blinds.get(i).get(1)),
                                    wires.get(i).masked().add(blinds.get(i).get(2))))
                    .stream()
                    .map(points -> P256.encode(points.get(0), points.get(1)))
                    .toArray(byte[][]::new));
        }
    }
}
