package dev.tacit.mpc.paillierdgk.internal;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Finds secret primes in an arithmetic progression, which builds in the factors that p - 1 needs. */
public final class Primes {
    private static final int CERTAINTY = 128;
    private static final int CANDIDATES = 4096;
    private static final List<BigInteger> SMALL = IntStream.range(2, 1 << 14)
            .filter(n -> IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(d -> n % d == 0))
            .mapToObj(BigInteger::valueOf)
            .toList();

    private Primes() {}

    /** Returns a prime that leaves a residue modulo a step. Its top two bits are set, so two of them lose no bit. */
    public static BigInteger random(int bits, BigInteger residue, BigInteger step) {
        while (true) {
            BigInteger near = Numbers.random(bits).setBit(bits - 1).setBit(bits - 2);
            BigInteger start = near.add(residue.subtract(near).mod(step));
            BitSet composite = sieve(start, step);
            for (int i = composite.nextClearBit(0); i < CANDIDATES; i = composite.nextClearBit(i + 1)) {
                BigInteger candidate = start.add(step.multiply(BigInteger.valueOf(i)));
                if (candidate.bitLength() == bits && isPrime(candidate)) {
                    return candidate;
                }
            }
        }
    }

    public static boolean isPrime(BigInteger n) {
        return n.isProbablePrime(CERTAINTY);
    }

    static boolean hasSmallFactor(BigInteger n) {
        return SMALL.stream().anyMatch(prime -> n.mod(prime).signum() == 0);
    }

    private static BitSet sieve(BigInteger start, BigInteger step) {
        BitSet composite = new BitSet();
        for (BigInteger prime : SMALL) {
            BigInteger stride = step.mod(prime);
            if (stride.signum() != 0) {
                BigInteger first = start.mod(prime).negate().multiply(stride.modInverse(prime));
                for (int i = first.mod(prime).intValue(); i < CANDIDATES; i += prime.intValue()) {
                    composite.set(i);
                }
            }
        }
        return composite;
    }
}
