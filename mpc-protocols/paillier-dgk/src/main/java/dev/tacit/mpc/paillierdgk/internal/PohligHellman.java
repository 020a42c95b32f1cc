package dev.tacit.mpc.paillierdgk.internal;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** Logarithms to a base whose order is a power of 256, a byte at a time from the lowest. Immutable. */
final class PohligHellman {
    private static final int RADIX = 256;

    private final Modulus modulus;
    /** Entry [j][d] is the base to the power -d 256^j. */
    private final BigInteger[][] inverses;

    private final Map<BigInteger, Integer> topDigits = new HashMap<>();

    PohligHellman(Modulus modulus, BigInteger base, int digits) {
        this.modulus = modulus;
        this.inverses = new BigInteger[digits][RADIX];
        BigInteger unit = base.modInverse(modulus.value());
        for (BigInteger[] row : inverses) {
            row[0] = BigInteger.ONE;
            for (int digit = 1; digit < RADIX; digit++) {
                row[digit] = modulus.multiply(row[digit - 1], unit);
            }
            unit = modulus.multiply(row[RADIX - 1], unit);
        }
        for (int digit = 0; digit < RADIX; digit++) {
            topDigits.put(inverses[digits - 1][digit], Math.floorMod(-digit, RADIX));
        }
    }

    /** Returns the lowest so many bytes of the logarithm. */
    BigInteger of(BigInteger power, int wanted) {
        BigInteger[] raised = new BigInteger[inverses.length];
        raised[0] = power;
        for (int j = 1; j < raised.length; j++) {
            raised[j] = modulus.power(raised[j - 1], BigInteger.valueOf(RADIX));
        }
        byte[] bigEndian = new byte[wanted];
        for (int i = 0; i < wanted; i++) {
            // Raising moves byte i to the top. The bytes under it are known, and are divided out.
            int shift = inverses.length - 1 - i;
            BigInteger top = raised[shift];
            for (int j = 0; j < i; j++) {
                top = modulus.multiply(top, inverses[shift + j][Byte.toUnsignedInt(bigEndian[wanted - 1 - j])]);
            }
            Integer digit = topDigits.get(top);
            if (digit == null) {
                throw new IllegalArgumentException("the number is not a ciphertext under this key");
            }
            bigEndian[wanted - 1 - i] = digit.byteValue();
        }
        return Numbers.decode(bigEndian);
    }
}
