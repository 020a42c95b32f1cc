package dev.tacit.mpc.library;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Cuts, shifts and scans the unsigned words that real arithmetic is made of. */
final class Bits {
    /** A word shifted right, and whether a set bit fell off. */
    record Shifted(SecretInt value, SecretInt lost) {
        /** Keeps what was lost in the lowest bit, which is all that rounding needs of it. */
        SecretInt sticky() {
            return concat(value.bit(0).or(lost), value.bits(1, width(value) - 1));
        }
    }

    /** The zeros above a word's highest set bit. If they are all of it, the count means nothing. */
    record LeadingZeros(SecretInt count, SecretInt all) {}

    private Bits() {}

    static int length(long number) {
        return Long.SIZE - Long.numberOfLeadingZeros(number);
    }

    static int width(SecretInt word) {
        return word.type().width();
    }

    static SecretInt concat(SecretInt... lowestFirst) {
        return SecretInt.concat(List.of(lowestFirst));
    }

    static SecretInt top(SecretInt word) {
        return word.bit(width(word) - 1);
    }

    static SecretInt any(SecretInt word) {
        return word.equalTo(0).not();
    }

    static SecretInt spread(SecretInt bit, Type type) {
        return bit.to(Type.sint(1)).to(type);
    }

    static SecretInt flipIf(SecretInt bit, SecretInt word) {
        return word.xor(spread(bit, word.type()));
    }

    static SecretInt negateIf(SecretInt bit, SecretInt word) {
        return flipIf(bit, word).add(bit.to(word.type()));
    }

    static SecretInt keepIf(SecretInt bit, SecretInt word) {
        return bit.select(word, word.builder().constant(word.type(), 0));
    }

    /** Returns a word's top bits, with zeros below them if it has too few. */
    static SecretInt high(SecretInt word, int count) {
        int missing = count - width(word);
        return missing <= 0 ? word.bits(-missing, count) : concat(word.builder().constant(Type.uint(missing), 0), word);
    }

    /** Returns a word's top bits, the lowest of them also set if any below it is. */
    static SecretInt sticky(SecretInt word, int count) {
        return width(word) <= count
                ? high(word, count)
                : concat(any(word.bits(0, width(word) - count + 1)), high(word, count - 1));
    }

    /** Returns the product of two words, signed if either is, in a type that holds it. */
    static SecretInt product(SecretInt a, SecretInt b) {
        Type exact = new Type(width(a) + width(b), a.type().signed() || b.type().signed());
        return a.to(exact).multiply(b.to(exact));
    }

    /** Multiplies by a positive public number. */
    static SecretInt product(SecretInt word, BigInteger factor) {
        return product(word, word.builder().constant(Type.uint(factor.bitLength()), factor));
    }

    /** The long steps come first, so that the later ones need only the bits of the result that are used. */
    static Shifted shiftRight(SecretInt word, SecretInt amount) {
        int stages = Math.min(width(amount), length(width(word)));
        SecretInt steps = amount.bits(0, stages);
        if (stages < width(amount)) {
            steps = steps.or(spread(any(high(amount, width(amount) - stages)), steps.type()));
        }
        SecretInt value = word;
        List<SecretInt> lost = new ArrayList<>();
        for (int stage = stages - 1; stage >= 0; stage--) {
            lost.add(steps.bit(stage).and(any(value.bits(0, 1 << stage))));
            value = steps.bit(stage).select(value.shiftRight(1 << stage), value);
        }
        return new Shifted(value, any(SecretInt.concat(lost)));
    }

    static SecretInt shiftLeft(SecretInt word, SecretInt amount) {
        SecretInt value = word;
        for (int stage = width(amount) - 1; stage >= 0; stage--) {
            SecretInt moved = high(value, width(word) + (1 << stage)).to(word.type());
            value = amount.bit(stage).select(moved, value);
        }
        return value;
    }

    static LeadingZeros leadingZeros(SecretInt word) {
        return leadingZeros(word, Type.uint(Math.max(1, length(width(word) - 1))));
    }

    private static LeadingZeros leadingZeros(SecretInt word, Type count) {
        if (width(word) == 1) {
            return new LeadingZeros(word.builder().constant(count, 0), word.not());
        }
        int half = Integer.highestOneBit(width(word) - 1);
        LeadingZeros upper = leadingZeros(high(word, half), count);
        LeadingZeros lower = leadingZeros(word.bits(0, width(word) - half), count);
        return new LeadingZeros(
                upper.all.select(lower.count.xor(word.builder().constant(count, half)), upper.count),
                upper.all.and(lower.all));
    }
}
