package dev.tacit.mpc.bfv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.bfv.internal.BfvWires;
import dev.tacit.mpc.bfv.internal.Noise;
import dev.tacit.mpc.bfv.internal.Polynomial;
import dev.tacit.mpc.bfv.internal.Sampler;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BfvTest {
    private static final BigInteger Q = Polynomial.MODULUS;

    private final BfvSecretKey secret = new Bfv().generateKey();
    private final BfvPublicKey key = secret.publicKey();
    private final Random random = new Random(1);

    @Test
    void theParametersMeetTheStandards128Bits() {
        // Its table for ternary secrets allows 109 bits at this degree, for errors of deviation 8 / sqrt(2 pi).
        assertThat(Bfv.SLOTS).isEqualTo(4096);
        assertThat(Q.bitLength()).isLessThanOrEqualTo(109);
        Sampler sampler = new Sampler(new byte[Sampler.SEED_BYTES]);
        long[] errors = Stream.generate(sampler::error)
                .limit(50)
                .flatMapToLong(LongStream::of)
                .toArray();
        assertThat(Math.sqrt(LongStream.of(errors).map(e -> e * e).average().orElseThrow()))
                .isBetween(3.2, 3.3);
        assertThat(LongStream.of(errors).average().orElseThrow()).isBetween(-0.05, 0.05);
        assertThat(LongStream.of(sampler.ternary())
                        .boxed()
                        .collect(Collectors.groupingBy(x -> x, Collectors.counting())))
                .containsOnlyKeys(-1L, 0L, 1L)
                .allSatisfy((value, count) -> assertThat(count).isBetween(1250L, 1480L));
    }

    @Test
    void theTransformMultipliesAsSchoolbookDoesModuloTheRing() {
        Sampler sampler = new Sampler(new byte[Sampler.SEED_BYTES]);
        long[] a = random.longs(Bfv.SLOTS, -1L << 36, 1L << 36).toArray();
        long[] b = sampler.error();
        long[] product = new long[Bfv.SLOTS];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < b.length; j++) {
                product[(i + j) % a.length] += a[i] * b[j] * (i + j < a.length ? 1 : -1);
            }
        }
        Polynomial.Fixed factor = Polynomial.zero().add(b).toValues().fixed();
        assertThat(Polynomial.zero()
                        .add(a)
                        .toValues()
                        .multiply(factor)
                        .toCoefficients()
                        .toBytes())
                .isEqualTo(Polynomial.zero().add(product).toBytes());
    }

    @Test
    void slotsAddMultiplyAndPack() {
        int[] a = randomSlots(Bfv.SLOTS);
        int[] b = randomSlots(Bfv.SLOTS);
        assertThat(secret.decryptSlots(secret.encryptSlots(a)
                        .multiply(-30_000)
                        .add(key.encryptSlots(b))
                        .rerandomize()))
                .isEqualTo(IntStream.range(0, a.length)
                        .map(i -> b[i] - 30_000 * a[i] & 0xffff)
                        .toArray());
        assertThat(secret.decryptSlots(BfvCiphertext.pack(List.of(secret.encryptSlots(1, 2), key.encryptSlots(-1)), 3)))
                .startsWith(1, 2, 0, 65_535, 0, 0);
        assertThatThrownBy(() -> key.encryptSlots(65_536)).hasMessageContaining("slot 0");
        assertThatThrownBy(() -> key.encryptSlots(new int[4097])).hasMessageContaining("at most 4096");
    }

    @Test
    void aSeedHalvesASymmetricCiphertext() {
        byte[] seeded = secret.encryptSlots(9).toBytes();
        assertThat(seeded.length).isLessThan(key.encryptSlots(9).toBytes().length / 2 + 100);
        assertThat(secret.decrypt(key.readCiphertext(seeded))).isEqualTo(9);
    }

    @Test
    void theNoiseOfAFullReplyStaysInItsBoundAndTheFloodHidesTheLargestRun() {
        List<BfvCiphertext> wires = Stream.generate(() -> secret.encryptSlots(randomSlots(8)))
                .limit(512)
                .toList();
        assertThat(largestNoise(wires.get(0))).isBetween(8.0, Noise.SYMMETRIC);
        BfvCiphertext reply = BfvCiphertext.pack(wires, 8).add(key.encryptSlots(randomSlots(Bfv.SLOTS)));
        assertThat(largestNoise(reply)).isBetween(100.0, reply.noiseBound());

        long replies = WireEncryption.MAX_GATES / new BfvWires().gatesPerStep();
        double perCoefficient = (reply.noiseBound() + Noise.PUBLIC) / 0x1p91;
        assertThat(perCoefficient * Bfv.SLOTS * replies).isLessThan(0x1p-40);
        BfvCiphertext flooded = reply.rerandomize(replies);
        assertThat(largestNoise(flooded)).isBetween(0.99 * 0x1p90, flooded.noiseBound());
        assertThat(flooded.noiseBound()).isLessThan(Noise.DECRYPTABLE);
        assertThat(Noise.DECRYPTABLE).isLessThan(Q.doubleValue() / 0x1p17);
        assertThat(secret.decryptSlots(flooded)).isEqualTo(secret.decryptSlots(reply));
        List<BigInteger> flood = noise(flooded);
        for (int bit = 0; bit <= 90; bit++) {
            int index = bit;
            assertThat(flood.stream().filter(e -> e.testBit(index)).count()).isBetween(1800L, 2300L);
        }
    }

    @Test
    void tooMuchNoiseIsRefusedRatherThanLeakedOrMisread() {
        BfvCiphertext noisy = key.encrypt(1).multiply(BigInteger.valueOf(30_000));
        assertThatThrownBy(() -> noisy.rerandomize(1000)).hasMessageContaining("too noisy to hide");
        assertThatThrownBy(() -> noisy.rerandomize().multiply(2)).hasMessageContaining("too noisy to decrypt");
    }

    @Test
    void theWiringCannotBeRecoveredByMatchingCiphertextsOrTheirNoise() {
        WireEncryption.Blinder<BfvCiphertext> blinder = new BfvWires().blinder(key.toBytes());
        List<BfvCiphertext> sent = Stream.generate(() -> secret.encryptSlots(randomSlots(8)))
                .limit(4)
                .toList();
        List<BfvCiphertext> taken = List.of(sent.get(3), sent.get(1));
        BfvCiphertext careless = BfvCiphertext.pack(taken, 8);
        BfvCiphertext returned = key.readCiphertext(blinder.newBlinds(2).hide().apply(taken));
        for (int left = 0; left < 4; left++) {
            for (int right = 0; right < 4; right++) {
                BfvCiphertext guess = BfvCiphertext.pack(List.of(sent.get(left), sent.get(right)), 8);
                boolean isRight = left == 3 && right == 1;
                assertThat(masksAreClose(guess, careless)).isEqualTo(isRight);
                assertThat(largestNoise(careless.add(guess.multiply(BigInteger.valueOf(-1)))) < 2)
                        .isEqualTo(isRight);
                assertThat(masksAreClose(guess, returned)).isFalse();
                assertThat(largestNoise(returned.add(guess.multiply(BigInteger.valueOf(-1)))))
                        .isGreaterThan(0x1p89);
            }
        }
    }

    private static boolean masksAreClose(BfvCiphertext a, BfvCiphertext b) {
        Polynomial difference = a.mask()
                .values()
                .scale(Polynomial.constant(BigInteger.valueOf(-1)))
                .add(b.mask().values());
        return IntStream.of(difference.toCoefficients().decode()).allMatch(top -> top == 0);
    }

    private int[] randomSlots(int count) {
        return random.ints(count, 0, 1 << 16).toArray();
    }

    private double largestNoise(BfvCiphertext ciphertext) {
        return noise(ciphertext).stream()
                .mapToDouble(e -> e.abs().doubleValue())
                .max()
                .orElseThrow();
    }

    /** Joins the residues of the phase exactly, and takes the plaintext out. */
    private List<BigInteger> noise(BfvCiphertext ciphertext) {
        List<BigInteger> minusOne = residues(Polynomial.zero()
                .add(LongStream.generate(() -> -1).limit(Bfv.SLOTS).toArray()));
        BigInteger first = minusOne.get(0).add(BigInteger.ONE);
        BigInteger second = minusOne.get(Bfv.SLOTS).add(BigInteger.ONE);
        BigInteger unit = first.multiply(first.modInverse(second));
        List<BigInteger> phase = residues(secret.phase(ciphertext));
        int[] slots = secret.decryptSlots(ciphertext);
        return IntStream.range(0, Bfv.SLOTS)
                .mapToObj(i -> phase.get(Bfv.SLOTS + i)
                        .subtract(phase.get(i))
                        .multiply(unit)
                        .add(phase.get(i))
                        .subtract(Q.multiply(BigInteger.valueOf(slots[i])).shiftRight(16)))
                .map(e -> e.add(Q.shiftRight(1)).mod(Q).subtract(Q.shiftRight(1)))
                .toList();
    }

    private static List<BigInteger> residues(Polynomial polynomial) {
        ByteBuffer bytes = ByteBuffer.wrap(Arrays.copyOf(polynomial.toBytes(), 14 * Bfv.SLOTS + 1))
                .order(ByteOrder.LITTLE_ENDIAN);
        return IntStream.range(0, 2 * Bfv.SLOTS)
                .mapToObj(i -> BigInteger.valueOf(bytes.getLong(7 * i) << 8 >>> 8))
                .toList();
    }
}
