package dev.tacit.mpc.paillierdgk.internal;

import dev.tacit.mpc.paillierdgk.Packing;
import dev.tacit.mpc.paillierdgk.Paillier;
import dev.tacit.mpc.paillierdgk.PaillierCiphertext;
import dev.tacit.mpc.paillierdgk.PaillierPublicKey;
import dev.tacit.mpc.paillierdgk.PaillierSecretKey;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Triples under Paillier, whose replies are packed. Sums do not wrap there, so their masks hide statistically. */
public final class PaillierTriples extends EncryptedTriples {
    @Override
    public String name() {
        return "paillier";
    }

    @Override
    int publicKeyNumbers() {
        return 1;
    }

    @Override
    int ciphertextBytes(int modulusBits) {
        return Numbers.bytesOf(2 * modulusBits);
    }

    @Override
    Layout layout(Request request, int modulusBits, int statisticalBits) {
        int maskBits = 2 * request.width() + request.terms() - 1 + statisticalBits;
        return new Layout(request, maskBits, new Packing(modulusBits, maskBits + 1).slots());
    }

    @Override
    Owner generateKey(int modulusBits) {
        return new Secret(new Paillier().generateKey(modulusBits));
    }

    @Override
    Multiplier multiplier(List<BigInteger> publicKey) {
        return new Public(PaillierPublicKey.ofModulus(publicKey.get(0)));
    }

    private static Packing packing(PaillierPublicKey key, Layout layout) {
        return Packing.of(key, layout.maskBits() + 1);
    }

    private record Secret(PaillierSecretKey key) implements Owner {
        @Override
        public List<BigInteger> publicKey() {
            return List.of(key.publicKey().plaintextModulus());
        }

        @Override
        public BigInteger encrypt(BigInteger scalar) {
            return key.encrypt(scalar).toBigInteger();
        }

        @Override
        public List<BigInteger> decrypt(BigInteger reply, int count, Layout layout) {
            return packing(key.publicKey(), layout)
                    .unpack(key.decrypt(key.publicKey().ciphertext(reply)), count);
        }
    }

    private record Public(PaillierPublicKey key) implements Multiplier {
        @Override
        public BigInteger reply(List<List<Product>> sums, List<BigInteger> masks, Layout layout) {
            // A vector's elements share their scalar, which is checked once.
            Map<BigInteger, PaillierCiphertext> checked = new HashMap<>();
            List<PaillierCiphertext> slots = sums.stream()
                    .map(sum -> sum.stream()
                            .map(term -> checked.computeIfAbsent(term.ciphertext(), key::ciphertext)
                                    .multiply(term.factor()))
                            .reduce((a, b) -> a.add(b))
                            .orElseThrow())
                    .toList();
            Packing packing = packing(key, layout);
            return packing.combine(slots).add(packing.pack(masks)).rerandomize().toBigInteger();
        }
    }
}
