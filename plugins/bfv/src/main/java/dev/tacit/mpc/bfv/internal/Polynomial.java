package dev.tacit.mpc.bfv.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * A polynomial modulo X^4096 + 1 and q, held modulo each of q's two primes. Its user knows whether it holds coefficients
 * or values. Operations work in place and return it.
 */
public final class Polynomial {
    public static final int DEGREE = Field.DEGREE;
    public static final int PLAINTEXT_MODULUS = 1 << 16;

    /** The two largest primes of 54 bits that are 1 modulo the plaintext modulus, so q is too. */
    private static final List<Field> FIELDS = LongStream.iterate(
                    (1L << Field.BITS) + 1 - PLAINTEXT_MODULUS, x -> x - PLAINTEXT_MODULUS)
            .filter(LongMath::isPrime)
            .limit(2)
            .mapToObj(Field::new)
            .toList();

    private static final int RESIDUE_BYTES = 7;
    /** A residue is moved as two ints that overlap, the second from this byte on. */
    private static final int UPPER = RESIDUE_BYTES - Integer.BYTES;

    private static final int BYTES = FIELDS.size() * DEGREE * RESIDUE_BYTES;

    /** The coefficient modulus q. */
    public static final BigInteger MODULUS =
            BigInteger.valueOf(FIELDS.get(0).prime).multiply(BigInteger.valueOf(FIELDS.get(1).prime));

    private static final Fixed SCALE = constant(MODULUS.divide(BigInteger.valueOf(PLAINTEXT_MODULUS)));
    private static final Fixed OVER_OTHER_PRIME =
            new Fixed(i -> FIELDS.get(i).factors(FIELDS.get(i).inverseOf(FIELDS.get(1 - i).prime)));

    private final long[][] residues;

    /** Something that many polynomials are multiplied by. Immutable. */
    public static final class Fixed {
        private final List<Field.Factors> factors;

        private Fixed(IntFunction<Field.Factors> byField) {
            this.factors = List.of(byField.apply(0), byField.apply(1));
        }
    }

    private Polynomial(long[]... residues) {
        this.residues = residues;
    }

    public static Polynomial zero() {
        return new Polynomial(new long[DEGREE], new long[DEGREE]);
    }

    /** Returns uniform coefficients, which are uniform values too. */
    public static Polynomial uniform(Sampler random) {
        return zero().setUniform(random);
    }

    /** Returns a factor for {@link #scale}. */
    public static Fixed constant(BigInteger number) {
        return new Fixed(i -> FIELDS.get(i)
                .factors(number.mod(BigInteger.valueOf(FIELDS.get(i).prime)).longValue()));
    }

    /** Returns X^exponent as a factor for {@link #multiply}. */
    public static Fixed monomial(int exponent) {
        return new Fixed(i -> FIELDS.get(i).monomial(exponent));
    }

    /** Undoes {@link #toBytes}. */
    public static Polynomial read(byte[] bytes) {
        checkArgument(bytes.length == BYTES, "%s bytes are not a polynomial", bytes.length);
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return zero().each((field, a, index) -> {
            long overflow = 0;
            for (int i = 0; i < DEGREE; i++) {
                int at = (index * DEGREE + i) * RESIDUE_BYTES;
                a[i] = Integer.toUnsignedLong(in.getInt(at))
                        | Integer.toUnsignedLong(in.getInt(at + UPPER)) << UPPER * Byte.SIZE;
                overflow |= field.prime - 1 - a[i];
            }
            checkArgument(overflow >= 0, "a coefficient is not below its modulus");
        });
    }

    /** Returns the residues of one prime and then the other, each in 7 bytes, little-endian. */
    public byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
        each((field, a, index) -> {
            for (int i = 0; i < DEGREE; i++) {
                int at = (index * DEGREE + i) * RESIDUE_BYTES;
                out.putInt(at, (int) a[i]).putInt(at + UPPER, (int) (a[i] >>> UPPER * Byte.SIZE));
            }
        });
        return out.array();
    }

    /** Undoes {@link #addPlaintext} by rounding. A coefficient over q is the sum of its two partial fractions. */
    public int[] decode() {
        long[][] numerators = copy().scale(OVER_OTHER_PRIME).residues;
        int[] slots = new int[DEGREE];
        Arrays.setAll(slots, i -> {
            double fraction =
                    (double) numerators[0][i] / FIELDS.get(0).prime + (double) numerators[1][i] / FIELDS.get(1).prime;
            return (int) Math.round(fraction * PLAINTEXT_MODULUS) & (PLAINTEXT_MODULUS - 1);
        });
        return slots;
    }

    /** Returns these values as a factor for {@link #multiply}. */
    public Fixed fixed() {
        return new Fixed(i -> FIELDS.get(i).factors(residues[i]));
    }

    public Polynomial setUniform(Sampler random) {
        return each((field, a, index) -> random.fillBelow(field.prime, a));
    }

    public Polynomial copy() {
        return new Polynomial(residues[0].clone(), residues[1].clone());
    }

    public Polynomial toValues() {
        return each((field, a, index) -> field.forward(a));
    }

    public Polynomial toCoefficients() {
        return each((field, a, index) -> field.inverse(a));
    }

    public Polynomial add(Polynomial other) {
        return each((field, a, index) -> field.add(a, other.residues[index]));
    }

    /** Adds signed coefficients of at most 50 bits. */
    public Polynomial add(long[] small) {
        return each((field, a, index) -> field.add(a, small));
    }

    /** Adds a plaintext to the coefficients: each slot times q/t. */
    public Polynomial addPlaintext(int[] slots) {
        checkArgument(slots.length <= DEGREE, "a plaintext has at most %s slots, not %s", DEGREE, slots.length);
        for (int i = 0; i < slots.length; i++) {
            checkArgument(
                    slots[i] > -PLAINTEXT_MODULUS && slots[i] < PLAINTEXT_MODULUS,
                    "slot %s is not below the plaintext modulus",
                    i);
        }
        return each((field, a, index) -> field.addScaled(a, slots, SCALE.factors.get(index)));
    }

    /** Adds coefficients times X^shift. */
    public Polynomial addShifted(Polynomial other, int shift) {
        return each((field, a, index) -> field.addShifted(a, other.residues[index], shift));
    }

    public Polynomial scale(Fixed constant) {
        return each((field, a, index) -> field.scale(a, constant.factors.get(index)));
    }

    /** Multiplies values by values. */
    public Polynomial multiply(Fixed other) {
        return each((field, a, index) -> field.multiply(a, other.factors.get(index)));
    }

    private Polynomial each(Operation operation) {
        for (int index = 0; index < residues.length; index++) {
            operation.apply(FIELDS.get(index), residues[index], index);
        }
        return this;
    }

    private interface Operation {
        void apply(Field field, long[] residues, int index);
    }
}
