package dev.tacit.mpc.paillierdgk;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import dev.tacit.mpc.paillierdgk.internal.Crt;
import dev.tacit.mpc.paillierdgk.internal.FixedBase;
import dev.tacit.mpc.paillierdgk.internal.Modulus;
import dev.tacit.mpc.paillierdgk.internal.Numbers;
import dev.tacit.mpc.paillierdgk.internal.Primes;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;

/** A secret key of {@link Paillier}, which works modulo each prime's square apart. Immutable. */
public final class PaillierSecretKey implements AdditiveEncryption.DecryptionKey {
    private final PaillierPublicKey publicKey;
    private final Half p;
    private final Half q;
    private final Crt plaintexts;
    private final Crt ciphertexts;

    PaillierSecretKey(PaillierPublicKey publicKey, BigInteger p, BigInteger q) {
        checkArgument(
                p.multiply(q).equals(publicKey.plaintextModulus())
                        && !p.equals(q)
                        && Primes.isPrime(p)
                        && Primes.isPrime(q),
                "the secret key does not hold the two primes of its modulus");
        checkArgument(
                Math.abs(p.bitLength() - q.bitLength()) <= Byte.SIZE, "the primes of the secret key differ in size");
        this.publicKey = publicKey;
        this.p = new Half(publicKey, p, q);
        this.q = new Half(publicKey, q, p);
        this.plaintexts = new Crt(new Modulus(p), q);
        this.ciphertexts = new Crt(this.p.square, this.q.square.value());
    }

    @Override
    public PaillierPublicKey publicKey() {
        return publicKey;
    }

    /** Encrypts as the public key does, in about half the time. */
    public PaillierCiphertext encrypt(BigInteger plaintext) {
        if (publicKey.base().signum() == 0) {
            return publicKey.encrypt(plaintext);
        }
        BigInteger r = Numbers.random(publicKey.maskBits());
        BigInteger mask = ciphertexts.join(p.masks.get().power(r), q.masks.get().power(r));
        return new PaillierCiphertext(publicKey, mask).add(plaintext);
    }

    @Override
    public BigInteger decrypt(AdditiveEncryption.Ciphertext ciphertext) {
        BigInteger value = publicKey.valueOf(ciphertext);
        return plaintexts.join(p.decrypt(value), q.decrypt(value));
    }

    @Override
    public byte[] toBytes() {
        return Envelope.SECRET_KEY.seal(
                Paillier.NAME, publicKey.toBytes(), Numbers.encode(p.prime), Numbers.encode(q.prime));
    }

    List<BigInteger> primes() {
        return List.of(p.prime, q.prime);
    }

    private static final class Half {
        final BigInteger prime;
        final Modulus square;
        final BigInteger scale;
        final Supplier<FixedBase> masks;

        Half(PaillierPublicKey key, BigInteger prime, BigInteger other) {
            this.prime = prime;
            this.square = new Modulus(prime.pow(2));
            // Modulo p^2, (1 + n)^(m (p - 1)) is 1 - m p q.
            this.scale = other.negate().modInverse(prime);
            this.masks = Suppliers.memoize(
                    () -> new FixedBase(square, square.power(key.base(), key.plaintextModulus()), key.maskBits()));
        }

        BigInteger decrypt(BigInteger ciphertext) {
            BigInteger unmasked = square.power(ciphertext, prime.subtract(BigInteger.ONE));
            return unmasked.divide(prime).multiply(scale).mod(prime);
        }
    }
}
