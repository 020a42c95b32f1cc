package dev.tacit.mpc.ot.internal;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.spi.Channel;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;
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
 * Transfer", on P-256. The sender learns nothing, and under CDH the receiver learns one key of each pair. Every key
 * hashes its index and the whole transcript.
 */
final class BaseOt {
    static final int KEY = 16;

    private static final X9ECParameters P256 = CustomNamedCurves.getByName("P-256");
    private static final ECMultiplier FIXED_BASE = new FixedPointCombMultiplier();
    // Uncompressed, since a square root costs more time than 32 bytes do.
    private static final int POINT = 65;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The sender's keys for choice 0 and for choice 1, each concatenated. */
    record Pairs(byte[] zeros, byte[] ones) {}

    private BaseOt() {}

    static Pairs send(Channel channel, int count) {
        BigInteger a = scalar();
        ECPoint offer = FIXED_BASE.multiply(P256.getG(), a).normalize();
        channel.send(offer.getEncoded(false));
        ECPoint squared = ECAlgorithms.multiplySecret(offer, a);

        byte[] replies = channel.receiveBytes(count * POINT);
        ECPoint[] points = IntStream.range(0, count)
                .mapToObj(i -> decode(channel, replies, i))
                .toArray(ECPoint[]::new);
        ECPoint[] zeros = Stream.of(points)
                .parallel()
                .map(point -> ECAlgorithms.multiplySecret(point, a))
                .toArray(ECPoint[]::new);
        ECPoint[] ones = Stream.of(zeros).map(zero -> zero.subtract(squared)).toArray(ECPoint[]::new);
        return new Pairs(keys(offer, replies, zeros), keys(offer, replies, ones));
    }

    /** Returns the chosen key of one OT per bit of the choices. */
    static byte[] receive(Channel channel, byte[] choices) {
        int count = 8 * choices.length;
        BigInteger[] b = Stream.generate(BaseOt::scalar).limit(count).toArray(BigInteger[]::new);
        ECPoint[] candidates = new ECPoint[2 * count];
        IntStream.range(0, count).parallel().forEach(i -> candidates[2 * i] = FIXED_BASE.multiply(P256.getG(), b[i]));
        ECPoint offer = decode(channel, channel.receiveBytes(POINT), 0);
        for (int i = 0; i < count; i++) {
            candidates[2 * i + 1] = candidates[2 * i].add(offer);
        }
        P256.getCurve().normalizeAll(candidates);
        byte[] replies = new byte[count * POINT];
        for (int i = 0; i < count; i++) {
            // Both replies are computed and one is selected by a mask, so that time does not tell the choice.
            byte[] zero = candidates[2 * i].getEncoded(false);
            byte[] one = candidates[2 * i + 1].getEncoded(false);
            int mask = -(choices[i / 8] >> i % 8 & 1);
            for (int j = 0; j < POINT; j++) {
                replies[i * POINT + j] = (byte) (zero[j] ^ (mask & (zero[j] ^ one[j])));
            }
        }
        channel.send(replies);
        return keys(
                offer,
                replies,
                Stream.of(b).map(secret -> FIXED_BASE.multiply(offer, secret)).toArray(ECPoint[]::new));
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

    private static byte[] keys(ECPoint offer, byte[] replies, ECPoint[] shared) {
        byte[] transcript = Hashing.sha256()
                .newHasher()
                .putString("tacit base OT", StandardCharsets.US_ASCII)
                .putBytes(offer.getEncoded(false))
                .putBytes(replies)
                .hash()
                .asBytes();
        P256.getCurve().normalizeAll(shared);
        byte[] keys = new byte[shared.length * KEY];
        for (int i = 0; i < shared.length; i++) {
            Hasher key =
                    Hashing.sha256().newHasher().putBytes(transcript).putInt(i).putBytes(shared[i].getEncoded(false));
            key.hash().writeBytesTo(keys, i * KEY, KEY);
        }
        return keys;
    }
}
