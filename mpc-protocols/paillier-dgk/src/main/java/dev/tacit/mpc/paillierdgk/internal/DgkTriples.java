package dev.tacit.mpc.paillierdgk.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.util.List;

/**
 * Triples under DGK. Sums wrap at 2^64 there, so a mask of 64 bits hides them perfectly; the thesis' longer plaintexts
 * are not needed.
 */
public final class DgkTriples extends EncryptedTriples {
    @Override
    public String name() {
        return DgkPublicKey.SCHEME;
    }

    @Override
    int publicKeyNumbers() {
        return 3;
    }

    @Override
    int ciphertextBytes(int modulusBits) {
        return Numbers.bytesOf(modulusBits);
    }

    @Override
    Layout layout(Request request, int modulusBits, int statisticalBits) {
        return new Layout(request, Long.SIZE, 1);
    }

    @Override
    Owner generateKey(int modulusBits) {
        return new Secret(DgkSecretKey.generate(modulusBits, Long.SIZE));
    }

    @Override
    Multiplier multiplier(List<BigInteger> publicKey) {
        return new Public(new DgkPublicKey(publicKey.get(0), publicKey.get(1), publicKey.get(2), Long.SIZE));
    }

    private record Secret(DgkSecretKey key) implements Owner {
        @Override
        public List<BigInteger> publicKey() {
            return List.of(key.publicKey().modulus.value(), key.publicKey().g, key.publicKey().h);
        }

        @Override
        public BigInteger encrypt(BigInteger scalar) {
            return key.encryptBare(scalar);
        }

        @Override
        public List<BigInteger> decrypt(BigInteger reply, int count, Layout layout) {
            return List.of(key.decryptBare(reply, layout.request().width()));
        }
    }

    private record Public(DgkPublicKey key) implements Multiplier {
        @Override
        public BigInteger reply(List<List<Product>> sums, List<BigInteger> masks, Layout layout) {
            BigInteger reply = key.encryptBare(masks.get(0));
            for (Product term : sums.get(0)) {
                BigInteger scalar = term.ciphertext();
                checkArgument(scalar.signum() > 0 && scalar.compareTo(key.modulus.value()) < 0, "not a ciphertext");
                reply = key.modulus.multiply(reply, key.modulus.power(scalar, term.factor()));
            }
            return reply;
        }
    }
}
