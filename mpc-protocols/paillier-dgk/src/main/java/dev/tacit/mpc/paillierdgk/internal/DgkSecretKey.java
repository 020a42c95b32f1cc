package dev.tacit.mpc.paillierdgk.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.List;

/** The primes of a {@link DgkPublicKey}, and the orders of h modulo each. */
public final class DgkSecretKey implements AdditiveEncryption.DecryptionKey {
    private final DgkPublicKey publicKey;
    private final Half p;
    private final Half q;
    private final Crt crt;
    private final PohligHellman logarithm;

    private DgkSecretKey(DgkPublicKey publicKey, Factor p, Factor q) {
        checkArgument(
                p.prime.multiply(q.prime).equals(publicKey.modulus.value())
                        && !p.prime.equals(q.prime)
                        && p.suits(publicKey)
                        && q.suits(publicKey),
                "the secret key does not match its public key");
        this.publicKey = publicKey;
        this.p = Half.of(publicKey, p);
        this.q = Half.of(publicKey, q);
        this.crt = new Crt(this.p.modulus, q.prime);
        this.logarithm = new PohligHellman(
                this.p.modulus, publicKey.g.modPow(p.order, p.prime), publicKey.plaintextBits / Byte.SIZE);
    }

    public static DgkSecretKey generate(int modulusBits, int plaintextBits) {
        Numbers.checkModulusBits(modulusBits);
        DgkPublicKey.checkPlaintextBits(plaintextBits);
        Factor p = Factor.random(modulusBits / 2, plaintextBits);
        Factor q = Factor.random(modulusBits - modulusBits / 2, plaintextBits);
        Crt crt = new Crt(new Modulus(p.prime), q.prime);
        BigInteger g = crt.join(p.element(plaintextBits), q.element(plaintextBits));
        BigInteger h = crt.join(p.element(0), q.element(0));
        return new DgkSecretKey(new DgkPublicKey(p.prime.multiply(q.prime), g, h, plaintextBits), p, q);
    }

    public static DgkSecretKey read(byte[] encoded) {
        List<byte[]> fields = Envelope.SECRET_KEY.open(DgkPublicKey.SCHEME, 5, encoded);
        List<BigInteger> numbers = Lists.transform(fields, Numbers::decode);
        return new DgkSecretKey(
                DgkPublicKey.read(fields.get(0)),
                new Factor(numbers.get(1), numbers.get(2)),
                new Factor(numbers.get(3), numbers.get(4)));
    }

    @Override
    public DgkPublicKey publicKey() {
        return publicKey;
    }

    @Override
    public BigInteger decrypt(AdditiveEncryption.Ciphertext ciphertext) {
        return decryptBare(publicKey.valueOf(ciphertext), publicKey.plaintextBits);
    }

    @Override
    public byte[] toBytes() {
        return Envelope.SECRET_KEY.seal(
                DgkPublicKey.SCHEME,
                publicKey.toBytes(),
                Numbers.encode(p.modulus.value()),
                Numbers.encode(p.order),
                Numbers.encode(q.modulus.value()),
                Numbers.encode(q.order));
    }

    BigInteger encryptBare(BigInteger plaintext) {
        return crt.join(p.encrypt(plaintext), q.encrypt(plaintext));
    }

    /** Returns the bytes of the plaintext that hold its lowest so many bits. */
    BigInteger decryptBare(BigInteger ciphertext, int bits) {
        return logarithm.of(p.modulus.power(ciphertext, p.order), Numbers.bytesOf(bits));
    }

    /** A prime that is 1 + 2^k times the order times an odd number. */
    private record Factor(BigInteger prime, BigInteger order) {
        @Override
        public String toString() {
            return "a secret factor";
        }

        /** With exactly k twos in both, g is a square modulo neither, and no Jacobi symbol shows a plaintext's low bit. */
        static Factor random(int bits, int twos) {
            BigInteger order = Primes.random(DgkPublicKey.ORDER_BITS, BigInteger.ONE, BigInteger.TWO);
            BigInteger needed = order.shiftLeft(twos);
            return new Factor(Primes.random(bits, needed.add(BigInteger.ONE), needed.shiftLeft(1)), order);
        }

        /** Returns an element whose order is this one's times 2^twos. */
        BigInteger element(int twos) {
            BigInteger cofactor = prime.subtract(BigInteger.ONE).divide(order.shiftLeft(twos));
            BigInteger element;
            do {
                element = Numbers.randomBelow(prime).modPow(cofactor, prime);
            } while (!hasOrder(element, twos));
            return element;
        }

        boolean suits(DgkPublicKey key) {
            return order.bitLength() == DgkPublicKey.ORDER_BITS
                    && Primes.isPrime(order)
                    && Primes.isPrime(prime)
                    && hasOrder(key.g, key.plaintextBits)
                    && hasOrder(key.h, 0);
        }

        private boolean hasOrder(BigInteger x, int twos) {
            return isOne(x, order.shiftLeft(twos))
                    && !isOne(x, BigInteger.ONE.shiftLeft(twos))
                    && (twos == 0 || !isOne(x, order.shiftLeft(twos - 1)));
        }

        private boolean isOne(BigInteger x, BigInteger exponent) {
            return x.modPow(exponent, prime).equals(BigInteger.ONE);
        }
    }

    private record Half(Modulus modulus, BigInteger order, FixedBase ofG, FixedBase ofH) {
        @Override
        public String toString() {
            return "half of a secret key";
        }

        static Half of(DgkPublicKey key, Factor factor) {
            Modulus modulus = new Modulus(factor.prime);
            return new Half(
                    modulus,
                    factor.order,
                    new FixedBase(modulus, key.g, key.plaintextBits),
                    new FixedBase(modulus, key.h, DgkPublicKey.ORDER_BITS));
        }

        BigInteger encrypt(BigInteger plaintext) {
            return modulus.multiply(ofG.power(plaintext), ofH.power(Numbers.randomBelow(order)));
        }
    }
}
