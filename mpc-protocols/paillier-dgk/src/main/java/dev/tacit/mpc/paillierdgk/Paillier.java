package dev.tacit.mpc.paillierdgk;

import dev.tacit.mpc.paillierdgk.internal.Numbers;
import dev.tacit.mpc.paillierdgk.internal.Primes;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.List;

/**
 * Paillier's encryption, in the fixed-base form of Damgard, Jurik and Nielsen ("A Generalization of Paillier's Public-Key
 * System with Applications to Electronic Voting"): (1 + n)^m (h^n)^r modulo n^2, with r of half the length of n.
 * Plaintexts wrap at n. Threads may share it.
 */
public final class Paillier implements AdditiveEncryption {
    static final String NAME = "paillier";

    /** Returns the scheme, which has no state. */
    public Paillier() {}

    @Override
    public String name() {
        return NAME;
    }

    /** Returns a key with a modulus of 3,072 bits. */
    @Override
    public PaillierSecretKey generateKey() {
        return generateKey(Numbers.DEFAULT_MODULUS_BITS);
    }

    /** Returns a key with a modulus of 2,048 to 8,192 bits. */
    public PaillierSecretKey generateKey(int modulusBits) {
        Numbers.checkModulusBits(modulusBits);
        BigInteger three = BigInteger.valueOf(3);
        BigInteger four = BigInteger.valueOf(4);
        // The fixed base needs the numbers of Jacobi symbol 1 to be a cyclic group: both primes are 3 modulo 4, and
        // p - 1 and q - 1 share only the factor 2. One prime of 11 modulo 12 rules out the likeliest other factor.
        BigInteger p = Primes.random(modulusBits / 2, BigInteger.valueOf(11), BigInteger.valueOf(12));
        BigInteger q;
        do {
            q = Primes.random(modulusBits - modulusBits / 2, three, four);
        } while (!p.shiftRight(1).gcd(q.shiftRight(1)).equals(BigInteger.ONE));
        BigInteger n = p.multiply(q);
        BigInteger h = Numbers.randomBelow(n).pow(2).negate().mod(n);
        return new PaillierSecretKey(new PaillierPublicKey(n, h), p, q);
    }

    @Override
    public PaillierPublicKey readPublicKey(byte[] encoded) {
        List<byte[]> fields = Envelope.PUBLIC_KEY.open(NAME, 2, encoded);
        return new PaillierPublicKey(Numbers.decode(fields.get(0)), Numbers.decode(fields.get(1)));
    }

    @Override
    public PaillierSecretKey readSecretKey(byte[] encoded) {
        List<byte[]> fields = Envelope.SECRET_KEY.open(NAME, 3, encoded);
        return new PaillierSecretKey(
                readPublicKey(fields.get(0)), Numbers.decode(fields.get(1)), Numbers.decode(fields.get(2)));
    }
}
