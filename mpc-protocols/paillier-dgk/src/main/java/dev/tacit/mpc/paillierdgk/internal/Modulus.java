package dev.tacit.mpc.paillierdgk.internal;

import java.math.BigInteger;

/** Products modulo one number by Barrett's reduction, since {@link BigInteger} multiplies far faster than it divides. */
public final class Modulus {
    private final BigInteger value;
    private final BigInteger reciprocal;
    private final int bits;

    public Modulus(BigInteger value) {
        this.value = value;
        this.bits = value.bitLength();
        this.reciprocal = BigInteger.ONE.shiftLeft(2 * bits).divide(value);
    }

    public BigInteger value() {
        return value;
    }

    /** Multiplies two residues. */
    public BigInteger multiply(BigInteger a, BigInteger b) {
        BigInteger product = a.multiply(b);
        BigInteger quotient = product.shiftRight(bits - 1).multiply(reciprocal).shiftRight(bits + 1);
        BigInteger rest = product.subtract(quotient.multiply(value));
        while (rest.compareTo(value) >= 0) {
            rest = rest.subtract(value);
        }
        return rest;
    }

    public BigInteger power(BigInteger base, BigInteger exponent) {
        return base.modPow(exponent, value);
    }
}
