package dev.tacit.mpc.paillierdgk.internal;

import java.math.BigInteger;

/** Joins residues modulo two coprime numbers. */
public final class Crt {
    private final Modulus first;
    private final BigInteger second;
    private final BigInteger secondInverse;

    public Crt(Modulus first, BigInteger second) {
        this.first = first;
        this.second = second;
        this.secondInverse = second.modInverse(first.value());
    }

    public BigInteger join(BigInteger ofFirst, BigInteger ofSecond) {
        BigInteger difference = ofFirst.subtract(ofSecond).mod(first.value());
        return first.multiply(difference, secondInverse).multiply(second).add(ofSecond);
    }
}
