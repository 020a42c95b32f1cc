package dev.tacit.mpc.library;

import com.google.common.collect.Lists;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Subroutine;
import dev.tacit.mpc.Type;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * AES-128 encryption (FIPS-197) of a secret block under a secret key, in 6,400 ANDs and 50 layers with the key schedule.
 * Key, block and result are {@code uint128}: the standard's byte string read as a big-endian number.
 *
 * <p>Threads may share it.
 */
public final class Aes128 {
    /** The type of keys and blocks. */
    public static final Type BLOCK = Type.uint(128);

    private static final int ROUNDS = 10;
    private static final Subroutine SBOX = AesSbox.define();
    private static final Subroutine CIPHER =
            Subroutine.define(List.of(BLOCK, BLOCK), (p, in) -> List.of(cipher(in.get(0), in.get(1))));

    private Aes128() {}

    /** Encrypts lane by lane. A program stores the circuit once, however often it calls this. */
    public static SecretInt encrypt(SecretInt key, SecretInt block) {
        return CIPHER.call(key, block).get(0);
    }

    private static SecretInt cipher(SecretInt key, SecretInt block) {
        SecretInt[] roundKey = bytes(key);
        SecretInt[] state = xor(bytes(block), roundKey);
        for (int round = 1, constant = 1; round <= ROUNDS; round++, constant = AesSbox.times(constant, 2)) {
            roundKey = nextKey(roundKey, constant);
            state = substituteAndShift(state);
            state = xor(round < ROUNDS ? mixColumns(state) : state, roundKey);
        }
        return SecretInt.concat(Lists.reverse(List.of(state)));
    }

    private static SecretInt[] nextKey(SecretInt[] key, int constant) {
        SecretInt[] next = new SecretInt[16];
        for (int i = 0; i < 16; i++) {
            SecretInt before = i < 4 ? substitute(key[12 + (i + 1) % 4]) : next[i - 4];
            next[i] = key[i].xor(i == 0 ? before.xor(before.builder().constant(before.type(), constant)) : before);
        }
        return next;
    }

    private static SecretInt[] substituteAndShift(SecretInt[] state) {
        return byteWise(i -> substitute(state[(i + 4 * (i % 4)) % 16]));
    }

    /** 2 a + 3 b + c + d = 2 (a + b) + b + (c + d), in which every sum of neighbours serves twice. */
    private static SecretInt[] mixColumns(SecretInt[] state) {
        SecretInt[] sums = byteWise(i -> state[i].xor(state[below(i, 1)]));
        return byteWise(i -> twice(sums[i]).xor(state[below(i, 1)]).xor(sums[below(i, 2)]));
    }

    private static int below(int index, int rows) {
        return index / 4 * 4 + (index + rows) % 4;
    }

    private static SecretInt twice(SecretInt value) {
        SecretInt top = value.bit(7);
        SecretInt zero = value.builder().constant(Type.BIT, 0);
        return value.shiftLeft(1).xor(SecretInt.concat(List.of(top, top, zero, top, top, zero, zero, zero)));
    }

    private static SecretInt substitute(SecretInt value) {
        return SBOX.inline(value).get(0);
    }

    private static SecretInt[] bytes(SecretInt block) {
        return byteWise(i -> block.bits(8 * (15 - i), 8));
    }

    private static SecretInt[] xor(SecretInt[] a, SecretInt[] b) {
        return byteWise(i -> a[i].xor(b[i]));
    }

    private static SecretInt[] byteWise(IntFunction<SecretInt> value) {
        return IntStream.range(0, 16).mapToObj(value).toArray(SecretInt[]::new);
    }
}
