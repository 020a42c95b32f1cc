package dev.tacit.mpc.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.kernel.internal.HalfGates;
import dev.tacit.mpc.kernel.internal.KernelLoops;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every kernel to each loop's definition, and so to each other, at odd lengths and alignments. */
class KernelTest {
    private static final int[] LENGTHS = {1, 2, 7, 8, 9, 15, 16, 17, 63, 64, 65, 127, 128, 129, 255, 256, 384, 513};
    private static final int GUARD = 64;

    private final Random random = new Random(1);
    private final List<Runnable> guardChecks = new ArrayList<>();

    static List<Kernel> kernels() {
        return Kernel.available();
    }

    @AfterEach
    void nothingWasWrittenOutsideABuffer() {
        guardChecks.forEach(Runnable::run);
    }

    @Test
    void theNativeKernelLoadsWhereItWasBuilt() {
        boolean built = Kernel.class.getResource("/linux-x86-64/libtacit.so") != null;
        assertThat(Kernel.fastest().name()).startsWith(built ? "native" : "java");
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void aesMatchesFips197(Kernel kernel) {
        String[][] appendicesBAndC = {
            {"2b7e151628aed2a6abf7158809cf4f3c", "3243f6a8885a308d313198a2e0370734", "3925841d02dc09fbdc118597196a0b32"
            },
            {"000102030405060708090a0b0c0d0e0f", "00112233445566778899aabbccddeeff", "69c4e0d86a7b0430d8cdb78070b4c55a"}
        };
        for (String[] vector : appendicesBAndC) {
            Buffer block = unaligned(HexFormat.of().parseHex(vector[1]));
            KernelLoops.of(kernel)
                    .keystreams(HexFormat.of().parseHex(vector[0]))
                    .fill(block.getLong(0), block.getLong(8), block, 16);
            assertThat(HexFormat.of().formatHex(block.toByteArray())).isEqualTo(vector[2]);
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void counterModeNeverReusesABlock(Kernel kernel) throws Exception {
        byte[] keys = bytes(48);
        AesCtr stream = new AesCtr(kernel, keys);
        long counter = 0;
        for (int length :
                IntStream.concat(IntStream.of(LENGTHS), IntStream.of(20_001)).toArray()) {
            Buffer out = unaligned(bytes(3 * length));
            stream.fill(out);
            int blocks = (length + 15) / 16;
            ByteBuffer counters = JavaAes.blocks(blocks);
            for (int i = 0; i < blocks; i++) {
                counters.putLong(counter++).putLong(0);
            }
            for (int key = 0; key < 3; key++) {
                byte[] want = aes(Arrays.copyOfRange(keys, 16 * key, 16 * key + 16), counters.array());
                assertThat(out.slice(key * length, length).toByteArray()).isEqualTo(Arrays.copyOf(want, length));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void hashCountsTweaksAndChangesKeyAfter16384(Kernel kernel) throws Exception {
        byte[] key = bytes(16);
        byte[] delta = bytes(16);
        TweakableHash hash = new TweakableHash(kernel, key);
        long tweak = 0;
        for (int blocks : new int[] {1, 7, 16, 17, 16_300, 100}) {
            byte[] in = bytes(16 * blocks);
            Buffer plain = unaligned(in);
            Buffer shifted = unaligned(in);
            hash.hashPairs(plain, delta, plain, shifted);
            for (int i = 0; i < blocks; i++, tweak++) {
                byte[] x = Arrays.copyOfRange(in, 16 * i, 16 * i + 16);
                assertThat(plain.slice(16 * i, 16).toByteArray()).isEqualTo(hash(key, tweak / 16_384, tweak, x));
                assertThat(shifted.slice(16 * i, 16).toByteArray())
                        .isEqualTo(hash(key, tweak / 16_384, tweak, xor(x, delta)));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void transposesEveryShape(Kernel kernel) {
        for (int rows : LENGTHS) {
            for (int columns : LENGTHS) {
                int inStride = Kernel.rowBytes(columns) + random.nextInt(3);
                int outStride = Kernel.rowBytes(rows) + random.nextInt(3);
                Buffer in = unaligned(bytes(rows * inStride));
                byte[] want = bytes(columns * outStride);
                Buffer out = unaligned(want);
                kernel.transpose(in, inStride, rows, columns, out, outStride);
                for (int c = 0; c < columns; c++) {
                    Arrays.fill(want, c * outStride, c * outStride + Kernel.rowBytes(rows), (byte) 0);
                    for (int r = 0; r < rows; r++) {
                        want[c * outStride + r / 8] |= (byte) (in.getBit(8 * r * inStride + c) << r % 8);
                    }
                }
                assertThat(out.toByteArray()).as("%d x %d", rows, columns).isEqualTo(want);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void xorsAndMultipliesRows(Kernel kernel) {
        for (int length : LENGTHS) {
            byte[] row = bytes(length);
            byte[] rows = bytes(3 * length);
            byte[] want = bytes(3 * length);
            Buffer sums = unaligned(want);
            kernel.addProducts(unaligned(row), unaligned(rows), sums);
            kernel.xor(sums, unaligned(rows), sums);
            kernel.addSelected(unaligned(new byte[] {0b101}), unaligned(rows), sums, length);
            kernel.addSelected(unaligned(new byte[] {0b110}), unaligned(row), sums, length);
            for (int i = 0; i < want.length; i++) {
                want[i] ^= (byte) ((row[i % length] & rows[i]) ^ rows[i]);
                want[i] ^= (byte) ((i / length == 1 ? 0 : rows[i]) ^ (i / length == 0 ? 0 : row[i % length]));
            }
            assertThat(sums.toByteArray()).isEqualTo(want);
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void evaluatesXorGatesInOrder(Kernel kernel) {
        for (int lanes : LENGTHS) {
            int size = Kernel.wireBytes(lanes);
            byte[] want = bytes(5 * size);
            Buffer wires = unaligned(want);
            int[] gates = random.ints(60, 0, 5).map(wire -> wire * size).toArray();
            kernel.xorGates(wires, Offsets.of(gates), lanes);
            for (int g = 0; g < gates.length; g += 3) {
                for (int i = 0; i < size; i++) {
                    want[gates[g + 2] + i] = (byte) (want[gates[g] + i] ^ want[gates[g + 1] + i]);
                }
            }
            assertThat(wires.toByteArray()).isEqualTo(want);
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void packsAndUnpacksLanes(Kernel kernel) {
        for (int lanes : LENGTHS) {
            for (int count : new int[] {1, 3, 67}) {
                int size = Kernel.wireBytes(lanes);
                int rowBytes = Kernel.rowBytes(count * lanes);
                Offsets offsets = Offsets.of(IntStream.range(0, 2 * count)
                        .map(i -> (2 * count - 1 - i) * size)
                        .toArray());
                Buffer wires = unaligned(bytes(2 * count * size));
                Buffer dense = unaligned(bytes(2 * rowBytes));
                Buffer back = unaligned(bytes(wires.length()));
                kernel.pack(wires, offsets, 2, lanes, dense);
                kernel.unpack(dense, back, offsets, 2, lanes);
                BitSet wantDense = new BitSet();
                BitSet wantBack = new BitSet();
                for (int i = 0; i < 2 * count; i++) {
                    for (int lane = 0; lane < lanes; lane++) {
                        boolean bit = wires.getBit(8 * offsets.get(i) + lane) == 1;
                        wantDense.set(i / count * 8 * rowBytes + i % count * lanes + lane, bit);
                        wantBack.set(8 * offsets.get(i) + lane, bit);
                    }
                }
                assertThat(BitSet.valueOf(dense.toByteArray())).isEqualTo(wantDense);
                assertThat(BitSet.valueOf(back.toByteArray())).isEqualTo(wantBack);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void garblesAsTheJavaKernelDoesAndEvaluatesToTheRightLabels(Kernel kernel) {
        for (int lanes : new int[] {1, 2, 3, 8, 9, 1001}) {
            int size = 16 * lanes;
            int[] gates = {0, 1, 2, 0, 2, 3, 1, 2, 4, 0, 1, 0, 3, 4, 1, 0, 1, 5, 2, 4, 2, 5, 3, 3};
            int[] runs = {1, 3, 1, 2, 0, 1};
            Offsets offsets =
                    Offsets.of(IntStream.of(gates).map(wire -> wire * size).toArray());
            byte[] delta = bytes(16);
            delta[0] |= 1;
            byte[] zeros = bytes(6 * size);
            byte[] blank = bytes(16 + 6 * 32 * lanes);
            int[] bits = random.ints(6 * lanes, 0, 2).toArray();
            Buffer active = unaligned(select(zeros, bits, delta));
            Buffer garbled = unaligned(zeros);
            Buffer tables = unaligned(blank);
            Buffer javaTables = unaligned(blank);

            HalfGates.garble(kernel, garbled, offsets, Offsets.of(runs), lanes, unaligned(delta), tables);
            HalfGates.garble(
                    Kernel.java(), unaligned(zeros), offsets, Offsets.of(runs), lanes, unaligned(delta), javaTables);
            HalfGates.evaluate(kernel, active, offsets, Offsets.of(runs), lanes, tables);

            for (int run = 0, g = 0; run < runs.length; run++) {
                for (int end = g + 3 * runs[run]; g < end; g += 3) {
                    for (int lane = 0; lane < lanes; lane++) {
                        int a = bits[gates[g] * lanes + lane];
                        int b = bits[gates[g + 1] * lanes + lane];
                        bits[gates[g + 2] * lanes + lane] = run % 2 == 0 ? a ^ b : a & b;
                    }
                }
            }
            assertThat(tables.toByteArray()).isEqualTo(javaTables.toByteArray());
            assertThat(active.toByteArray()).isEqualTo(select(garbled.toByteArray(), bits, delta));
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void garblingChangesKeyAfter4096Ands(Kernel kernel) throws Exception {
        int lanes = 4099;
        byte[] delta = bytes(16);
        byte[] zeros = bytes(16 * lanes);
        Buffer tables = unaligned(bytes(16 + 32 * lanes));
        HalfGates.garble(
                kernel, unaligned(zeros), Offsets.of(0, 0, 0), Offsets.of(0, 1), lanes, unaligned(delta), tables);
        byte[] key = tables.slice(0, 16).toByteArray();
        for (int and : new int[] {0, 4095, 4096, 4098}) {
            byte[] x = Arrays.copyOfRange(zeros, 16 * and, 16 * and + 16);
            byte[] both = xor(hash(key, and / 4096, 2 * and + 1, x), hash(key, and / 4096, 2 * and + 1, xor(x, delta)));
            assertThat(tables.slice(16 * (1 + lanes + and), 16).toByteArray()).isEqualTo(xor(both, x));
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void refusesLengthsThatDoNotFit(Kernel kernel) {
        Buffer small = unaligned(bytes(16));
        Buffer large = unaligned(bytes(48));
        List<Runnable> calls = List.of(
                () -> kernel.xor(small, large, large),
                () -> kernel.addProducts(large, small, small),
                () -> kernel.transpose(small, 1, 17, 8, large, 3),
                () -> kernel.transpose(large, 1, 17, 8, small, 3),
                () -> kernel.xorGates(small, Offsets.of(0, 8, 9), 1),
                () -> kernel.pack(large, Offsets.of(0, 8), 1, 65, small),
                () -> kernel.unpack(small, small, Offsets.of(0, 16), 1, 64),
                () -> HalfGates.garble(kernel, large, Offsets.of(0, 16, 32), Offsets.of(0, 1), 1, small, small),
                () -> HalfGates.evaluate(kernel, large, Offsets.of(0, 16, 32), Offsets.of(1, 1), 1, large),
                () -> new TweakableHash(kernel, new byte[16]).hash(large, small),
                () -> Offsets.of(-1));
        calls.forEach(call -> assertThatThrownBy(call::run).isInstanceOf(IllegalArgumentException.class));
    }

    private static byte[] select(byte[] zeros, int[] bits, byte[] delta) {
        byte[] labels = zeros.clone();
        for (int i = 0; i < labels.length; i++) {
            labels[i] ^= (byte) (bits[i / 16] * delta[i % 16]);
        }
        return labels;
    }

    private static byte[] hash(byte[] firstKey, long epoch, long tweak, byte[] x) throws Exception {
        ByteBuffer key = JavaAes.blocks(1).put(firstKey);
        key.putLong(0, key.getLong(0) + epoch);
        byte[] inner = aes(key.array(), x);
        return xor(aes(key.array(), xor(inner, JavaAes.blocks(1).putLong(tweak).array())), inner);
    }

    private static byte[] aes(byte[] key, byte[] blocks) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
        return cipher.doFinal(blocks);
    }

    private static byte[] xor(byte[] a, byte[] b) {
        byte[] sum = a.clone();
        for (int i = 0; i < sum.length; i++) {
            sum[i] ^= b[i];
        }
        return sum;
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** A copy at a random alignment, between zeros that must stay zero. */
    private Buffer unaligned(byte[] contents) {
        int before = GUARD + random.nextInt(32);
        Buffer whole = Buffer.allocate(before + contents.length + GUARD);
        whole.write(before, contents, 0, contents.length);
        guardChecks.add(() -> {
            assertThat(whole.slice(0, before).toByteArray()).containsOnly(0);
            assertThat(whole.slice(before + contents.length, GUARD).toByteArray())
                    .containsOnly(0);
            whole.close();
        });
        return whole.slice(before, contents.length);
    }
}
