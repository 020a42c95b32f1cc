package dev.tacit.mpc.ot.internal;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.spi.Channel;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECMultiplier;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;

/**
 * Random OTs of 16-byte keys from public-key operations: Chou and Orlandi, "The Simplest Protocol for Oblivious
 * Transfer", on P-256. Its 1-out-of-16 form costs hardly more than 1-out-of-2, so each carries four OTs: message j holds
 * the four keys that the bits of j choose. The sender learns nothing, and under CDH the receiver learns one message of
 * each 16. Every pad hashes its index and the whole transcript.
 */
final class BaseOt {
    static final int KEY = 16;

    private static final int BITS = 4;
    private static final int WAYS = 1 << BITS;
    private static final int MESSAGE = BITS * KEY;
    private static final X9ECParameters P256 = CustomNamedCurves.getByName("P-256");
    private static final ECMultiplier FIXED_BASE = new FixedPointCombMultiplier();
    // Uncompressed, since a square root costs more time than 32 bytes do.
    private static final int POINT = 65;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The sender's keys for choice 0 and for choice 1, each concatenated. */
    record Pairs(byte[] zeros, byte[] ones) {}

    private BaseOt() {}

    /** Offers A = a G, and pads message j for the reply B with a (B - j A). The count is a multiple of 8. */
    static Pairs send(Channel channel, int count) {
        BigInteger a = scalar();
        ECPoint offer = FIXED_BASE.multiply(P256.getG(), a).normalize();
        channel.send(offer.getEncoded(false));
        ECPoint step = ECAlgorithms.multiplySecret(offer, a).negate().normalize();
        byte[] replies = channel.receiveBytes(count / BITS * POINT);
        List<ECPoint> points = IntStream.range(0, count / BITS)
                .mapToObj(i -> decode(channel, replies, i))
                .toList();
        ECPoint[] shared = series(
                points.parallelStream()
                        .map(point -> ECAlgorithms.multiplySecret(point, a))
                        .toList(),
                step);

        Pairs keys = new Pairs(new byte[count * KEY], new byte[count * KEY]);
        RANDOM.nextBytes(keys.zeros());
        RANDOM.nextBytes(keys.ones());
        byte[] transcript = transcript(offer, replies);
        ByteBuffer messages = ByteBuffer.allocate(shared.length * MESSAGE);
        for (int i = 0; i < shared.length; i++) {
            byte[] pad = pad(transcript, i / WAYS, shared[i]);
            for (int at = 0; at < MESSAGE; at++) {
                byte[] side = (i % WAYS >> at / KEY & 1) == 0 ? keys.zeros() : keys.ones();
                messages.put((byte) (pad[at] ^ side[i / WAYS * MESSAGE + at]));
            }
        }
        channel.send(messages.array());
        return keys;
    }

    /** Replies B = b G + c A for each four choices c. Returns the chosen key of one OT per bit of the choices. */
    static byte[] receive(Channel channel, byte[] choices) {
        int groups = Byte.SIZE * choices.length / BITS;
        List<BigInteger> b = Stream.generate(BaseOt::scalar).limit(groups).toList();
        List<ECPoint> blinds = b.parallelStream()
                .map(secret -> FIXED_BASE.multiply(P256.getG(), secret))
                .toList();
        ECPoint offer = decode(channel, channel.receiveBytes(POINT), 0);
        ByteBuffer candidates = ByteBuffer.allocate(groups * WAYS * POINT);
        Stream.of(series(blinds, offer)).forEachOrdered(point -> candidates.put(point.getEncoded(false)));
        byte[] replies = select(candidates.array(), POINT, choices);
        channel.send(replies);

        ECPoint[] shared =
                b.stream().map(secret -> FIXED_BASE.multiply(offer, secret)).toArray(ECPoint[]::new);
        P256.getCurve().normalizeAll(shared);
        byte[] transcript = transcript(offer, replies);
        byte[] keys = select(channel.receiveBytes(groups * WAYS * MESSAGE), MESSAGE, choices);
        for (int group = 0; group < groups; group++) {
            byte[] pad = pad(transcript, group, shared[group]);
            for (int at = 0; at < MESSAGE; at++) {
                keys[group * MESSAGE + at] ^= pad[at];
            }
        }
        return keys;
    }

    /** Returns each point plus 0 to 15 steps. */
    private static ECPoint[] series(List<ECPoint> firsts, ECPoint step) {
        ECPoint[] all = new ECPoint[firsts.size() * WAYS];
        for (int i = 0; i < all.length; i++) {
            all[i] = i % WAYS == 0 ? firsts.get(i / WAYS) : all[i - 1].add(step);
        }
        P256.getCurve().normalizeAll(all);
        return all;
    }

    /** Takes one of each 16 entries. All are read and masked, so that time does not tell the choice. */
    private static byte[] select(byte[] entries, int size, byte[] choices) {
        byte[] chosen = new byte[entries.length / WAYS];
        for (int entry = 0; entry < entries.length / size; entry++) {
            int group = entry / WAYS;
            int choice = choices[group * BITS / Byte.SIZE] >> group * BITS % Byte.SIZE & WAYS - 1;
            int mask = (choice ^ entry % WAYS) - 1 >> Integer.SIZE - 1;
            for (int at = 0; at < size; at++) {
                chosen[group * size + at] |= (byte) (mask & entries[entry * size + at]);
            }
        }
        return chosen;
    }

    private static BigInteger scalar() {
        return BigIntegers.createRandomInRange(BigInteger.ONE, P256.getN().subtract(BigInteger.ONE), RANDOM);
    }

    /** Bouncy Castle refuses a point off the curve; infinity has another length, and the cofactor is 1. */
    private static ECPoint decode(Channel channel, byte[] points, int index) {
        try {
            return P256.getCurve().decodePoint(Arrays.copyOfRange(points, index * POINT, (index + 1) * POINT));
        } catch (IllegalArgumentException e) {
            throw channel.reject("sent a point that is not on the curve");
        }
    }

    private static byte[] transcript(ECPoint offer, byte[] replies) {
        return Hashing.sha256()
                .newHasher()
                .putString("tacit base OT", StandardCharsets.US_ASCII)
                .putBytes(offer.getEncoded(false))
                .putBytes(replies)
                .hash()
                .asBytes();
    }

    private static byte[] pad(byte[] transcript, int group, ECPoint shared) {
        return Hashing.sha512()
                .newHasher()
                .putBytes(transcript)
                .putInt(group)
                .putBytes(shared.getEncoded(false))
                .hash()
                .asBytes();
    }
}
