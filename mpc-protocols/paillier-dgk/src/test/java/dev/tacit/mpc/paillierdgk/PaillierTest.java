package dev.tacit.mpc.paillierdgk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.paillierdgk.internal.DjnWires;
import dev.tacit.mpc.paillierdgk.internal.Numbers;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PaillierTest {
    private static final PaillierSecretKey SECRET = new Paillier().generateKey();
    private static final PaillierPublicKey KEY = SECRET.publicKey();
    private static final BigInteger N = KEY.plaintextModulus();

    @Test
    void moduliHave3072BitsByDefaultAndNeverUnder2048() {
        assertThat(N.bitLength()).isEqualTo(3072);
        assertThat(SECRET.primes()).allMatch(prime -> prime.intValue() << 30 == 3 << 30);
        assertThatThrownBy(() -> new Paillier().generateKey(2047)).hasMessageContaining("2048");
        assertThatThrownBy(() -> PaillierPublicKey.ofModulus(SECRET.primes().get(0)))
                .hasMessageContaining("2048");
        assertThatThrownBy(() -> PaillierPublicKey.ofModulus(N.multiply(BigInteger.TEN)))
                .hasMessageContaining("small factor");
        assertThatThrownBy(() -> new PaillierSecretKey(KEY, N, BigInteger.ONE)).hasMessageContaining("two primes");
        assertThatThrownBy(() -> KEY.ciphertext(SECRET.primes().get(0))).hasMessageContaining("not a ciphertext");
    }

    @Test
    void numbersPackInTheClearAndUnderEncryption() {
        Packing packing = Packing.of(KEY, 32);
        Random random = new Random(1);
        List<BigInteger> numbers = Stream.generate(() -> new BigInteger(32, random))
                .limit(packing.slots())
                .toList();
        assertThat(numbers).hasSize(95);
        BigInteger packed = SECRET.decrypt(
                packing.combine(numbers.stream().map(SECRET::encrypt).toList()));
        assertThat(packed).isEqualTo(packing.pack(numbers));
        assertThat(packing.unpack(packed, 95)).isEqualTo(numbers);
        assertThatThrownBy(() -> packing.pack(List.of(BigInteger.ONE.shiftLeft(32))))
                .hasMessageContaining("does not fit");
        assertThatThrownBy(() -> packing.pack(Collections.nCopies(96, BigInteger.ONE)))
                .hasMessageContaining("not 96");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theWiringCannotBeRecoveredByMatchingCiphertexts(boolean improved) {
        DjnWires scheme = improved ? new DjnWires.Improved() : new DjnWires.Original();
        WireEncryption.Blinder<List<PaillierCiphertext>> blinder = scheme.blinder(Numbers.encode(N));
        List<BigInteger> keys = Stream.generate(() -> Numbers.random(127))
                .limit(improved ? 1 : 2)
                .toList();
        List<PaillierCiphertext> sent = keys.stream().map(SECRET::encrypt).toList();
        WireEncryption.Blinds<List<PaillierCiphertext>> blinds = blinder.newBlinds(1);
        PaillierCiphertext returned =
                KEY.ciphertext(Numbers.decode(blinds.hide().apply(List.of(sent))));

        // Even with the right wire and the blind, which the garbler lacks, no match comes out.
        BigInteger factor = Numbers.decode(blinds.values().get(0), 2, 16).get(0);
        Packing packing = Packing.of(KEY, improved ? 194 : 322);
        PaillierCiphertext guess =
                packing.combine(sent.stream().map(each -> each.multiply(factor)).toList());
        assertThat(randomness(guess.add(BigInteger.TEN)))
                .as("with a blind added in the clear")
                .isEqualTo(randomness(guess));
        assertThat(randomness(returned)).isNotEqualTo(randomness(guess));

        // Each slot is far larger than the product in it, and by an amount of its own.
        List<BigInteger> addends =
                packing.unpack(SECRET.decrypt(returned).subtract(SECRET.decrypt(guess)), keys.size());
        assertThat(addends)
                .doesNotHaveDuplicates()
                .allMatch(addend -> addend.bitLength() > factor.bitLength() + 128 + 40);

        BigInteger again = Numbers.decode(blinder.newBlinds(1).hide().apply(List.of(sent)));
        assertThat(again.mod(N)).isNotEqualTo(randomness(returned));
    }

    @Test
    void aPrimeOrSquareModulusAndDeeplyNestedJsonAreRefused() {
        BigInteger mersenne = BigInteger.ONE.shiftLeft(2203).subtract(BigInteger.ONE);
        for (BigInteger modulus : List.of(mersenne, mersenne.pow(2))) {
            assertThatThrownBy(() -> PaillierPublicKey.ofModulus(modulus)).hasMessageContaining("a prime or a square");
        }
        assertThatThrownBy(() -> PythonPaillier.readSecretKey("{\"pub\":" + "[".repeat(20_000)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    /** Modulo n a ciphertext does not depend on its plaintext. */
    private static BigInteger randomness(PaillierCiphertext ciphertext) {
        return ciphertext.toBigInteger().mod(N);
    }
}
