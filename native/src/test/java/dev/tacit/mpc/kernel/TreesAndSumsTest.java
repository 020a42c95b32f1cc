package dev.tacit.mpc.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.kernel.internal.FoldedStreams;
import dev.tacit.mpc.kernel.internal.KernelLoops;
import dev.tacit.mpc.kernel.internal.LocalCode;
import dev.tacit.mpc.kernel.internal.PairedStreams;
import dev.tacit.mpc.kernel.internal.RowScan;
import dev.tacit.mpc.kernel.internal.Trees;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every kernel's trees, codes and scans to their definitions, at odd lengths and alignments. */
class TreesAndSumsTest {
    private static final int[] COUNTS = {1, 2, 7, 8, 15, 16, 17, 33, 600};

    private final Random random = new Random(1);

    static List<Kernel> kernels() {
        return Kernel.available();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void blocksAreEncryptedAsTheJdkDoes(Kernel kernel) throws Exception {
        byte[] key = random(16).toByteArray();
        Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
        aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
        for (int count : COUNTS) {
            Buffer blocks = random(16 * count);
            byte[] want = aes.doFinal(blocks.toByteArray());
            kernel.encrypt(key, blocks, blocks);
            assertThat(blocks.toByteArray()).isEqualTo(want);
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void childrenAreHashedSeedsCorrectedWhereTheControlBitIsSet(Kernel kernel) {
        for (int count : COUNTS) {
            for (Trees.Group group : Trees.Group.values()) {
                int width = 1 + random.nextInt(3);
                Buffer salt = random(16);
                Trees.Level parents = new Trees.Level(random(2 * 16 * (count + 1)), 16 * (count + 1));
                Trees.Level children = new Trees.Level(random(2 * 16 * (count * width + 1)), 16 * (count * width + 1));
                Buffer corrections = random(2 * 16 * width);
                Buffer sums = random(corrections.length());
                Buffer want = Buffer.copyOf(children.nodes().toByteArray());
                Buffer wantSums = Buffer.allocate(sums.length());
                for (int i = 0; i < 2 * count * width; i++) {
                    int tree = i / width / count;
                    int column = tree * width + i % width;
                    Gf128 parent = Gf128.read(parents.nodes(), i / width + tree);
                    Gf128 seed = new Gf128(parent.low() & ~1L ^ i % width, parent.high());
                    Gf128 child = aes(salt, tree, seed).plus(seed);
                    child = parent.low() % 2 == 0 ? child : add(group, child, Gf128.read(corrections, column));
                    child = group == Trees.Group.SUBTRACT ? new Gf128(-child.low(), -child.high()) : child;
                    child.write(want, i + tree);
                    add(group, Gf128.read(wantSums, column), child).write(wantSums, column);
                }
                new Trees(kernel, salt.toByteArray()).grow(parents, count, width, group, corrections, children, sums);
                assertThat(children.nodes().toByteArray()).isEqualTo(want.toByteArray());
                assertThat(sums.toByteArray()).isEqualTo(wantSums.toByteArray());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void aPuncturedTreeDiffersByDeltaAtTheOppositeOfTheChoices(Kernel kernel) {
        for (int depth = 1; depth <= 10; depth++) {
            byte[] salt = random(16).toByteArray();
            Buffer delta = random(16);
            delta.putLong(0, delta.getLong(0) | 1);
            int position = random.nextInt(1 << depth);
            Buffer sent = random(16 * depth);
            Buffer chosen = random(16 * depth);
            for (int level = 0; level < depth; level++) {
                sent.putLong(16 * level, sent.getLong(16 * level) & ~1L);
                Gf128.read(sent, level)
                        .plus((position >> level & 1) == 0 ? Gf128.read(delta, 0) : Gf128.ZERO)
                        .write(chosen, level);
            }
            Buffer message = random(16 * (depth - 1));
            Buffer all = random(16 << depth);
            Buffer punctured = random(16 << depth);
            new Trees(kernel, salt).offer(5, sent, delta, message, all);
            for (Kernel other : kernels()) {
                new Trees(other, salt).puncture(5, chosen, message, punctured);
                for (int leaf = 0; leaf < 1 << depth; leaf++) {
                    assertThat(Gf128.read(all, leaf).low() & 1).isZero();
                    assertThat(Gf128.read(all, leaf).plus(Gf128.read(punctured, leaf)))
                            .isEqualTo(leaf == position ? Gf128.read(delta, 0) : Gf128.ZERO);
                }
            }
            assertThat(IntStream.range(0, 1 << depth).mapToObj(leaf -> Gf128.read(all, leaf)))
                    .doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void foldingSumsTheRowsByTheBitsOfTheirNumbers(Kernel kernel) {
        for (int bytes : COUNTS) {
            byte[] keys = random(2 * 16 * 16).toByteArray();
            FoldedStreams streams = new FoldedStreams(kernel, keys, 7);
            AesCtr reference = new AesCtr(Kernel.java(), keys, 7);
            streams.fold(random(5 * 2 * 17));
            reference.fill(random(2 * 16 * 17));
            Buffer rows = random(2 * 16 * bytes).filledBy(reference::fill);
            Buffer sums = random(5 * 2 * bytes);
            byte[] want = new byte[sums.length()];
            for (int i = 0; i < rows.length(); i++) {
                for (int plane = 0; plane < 5; plane++) {
                    want[(2 * plane + i / bytes / 16) * bytes + i % bytes] ^=
                            rows.getByte(i) * ((i / bytes | 16) >> plane & 1);
                }
            }
            streams.fold(sums);
            assertThat(sums.toByteArray()).isEqualTo(want);
        }
    }

    @Test
    void theFieldIsThatOfGcm() {
        // Test case 2 of the GCM specification: X1 = C H, in GCM's reflected order of bits.
        Gf128 hashKey = reflected(0x66e94bd4ef8a2c3bL, 0x884cfa59ca342b2eL);
        assertThat(reflected(0x0388dace60b6a392L, 0xf328c2b971b2fe78L).times(hashKey))
                .isEqualTo(reflected(0x5e2ec74691706288L, 0x2c85b0685353deb7L));
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void aCodewordAddsTenBlocksOfTheSecretToEachSum(Kernel kernel) {
        byte[] seed = random(16).toByteArray();
        Buffer secret = random(16 * LocalCode.DIMENSION);
        LocalCode code = new LocalCode(kernel, seed);
        AesCtr matrix = new AesCtr(Kernel.java(), seed);
        for (int count : COUNTS) {
            boolean weighted = count % 2 == 1;
            ByteBuffer positions = Buffer.copyOf(matrix.nextBytes(20 * count)).asByteBuffer();
            Buffer factors = Buffer.copyOf(matrix.nextBytes(weighted ? 160 * count : 0));
            Buffer sums = random(16 * count);
            Buffer want = Buffer.copyOf(sums.toByteArray());
            for (int i = 0; i < 10 * count; i++) {
                Gf128 factor = weighted ? Gf128.read(factors, i) : new Gf128(1, 0);
                Gf128.read(secret, positions.getChar())
                        .times(factor)
                        .plus(Gf128.read(want, i / 10))
                        .write(want, i / 10);
            }
            if (weighted) {
                code.addWeighted(List.of(secret), List.of(sums));
            } else {
                code.addBinary(secret, sums);
            }
            assertThat(sums.toByteArray()).isEqualTo(want.toByteArray());
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void pairsAreTheStreamsOfCounterMode(Kernel kernel) {
        byte[] keys = random(6 * 16).toByteArray();
        PairedStreams pairs = new PairedStreams(kernel, keys, 5);
        AesCtr streams = new AesCtr(kernel, keys, 5);
        for (int bytes : COUNTS) {
            Buffer row = random(bytes);
            Buffer firsts = random(3 * bytes);
            Buffer sums = random(3 * bytes);
            pairs.next(row, firsts, sums);
            byte[] want = streams.nextBytes(6 * bytes);
            for (int at = 0; at < 3 * bytes; at++) {
                assertThat(firsts.getByte(at)).isEqualTo(want[at]);
                assertThat(sums.getByte(at))
                        .isEqualTo((byte) (want[at] ^ want[3 * bytes + at] ^ row.getByte(at % bytes)));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void aScanAddsTheSelectedRows(Kernel kernel) {
        for (int count : COUNTS) {
            for (int bytes : new int[] {16, 32, 48, 112, 256, 2064}) {
                int queries = 1 + (count == 600 ? 16 : 0) + random.nextInt(bytes > 256 ? 10 : 20);
                int stride = Kernel.rowBytes(count) + 3;
                Buffer rows = random(count * bytes);
                Buffer selectors = random(queries * stride - 3);
                Buffer sums = random(queries * bytes);
                byte[] want = sums.toByteArray();
                byte[] table = rows.toByteArray();
                for (int i = 0; i < queries * count; i++) {
                    for (int at = 0; at < bytes * selectors.getBit(i / count * 8 * stride + i % count); at++) {
                        want[i / count * bytes + at] ^= table[i % count * bytes + at];
                    }
                }
                RowScan.scan(kernel, rows, bytes, selectors, stride, sums);
                assertThat(sums.toByteArray()).isEqualTo(want);
            }
        }
    }

    @Test
    void lengthsThatDoNotFitAreRefused() {
        Kernel kernel = Kernel.fastest();
        Trees trees = new Trees(kernel, new byte[16]);
        Trees.Level two = new Trees.Level(random(32), 32);
        List<Runnable> calls = List.of(
                () -> trees.grow(two, 2, 2, Trees.Group.XOR, random(32), two, random(32)),
                () -> trees.grow(two, 1, 1, Trees.Group.XOR, random(32), two, random(32)),
                () -> trees.puncture(0, random(32), random(16), random(48)),
                () -> RowScan.scan(kernel, random(9 * 16), 16, random(1), 1, random(16)),
                () -> new PairedStreams(kernel, new byte[64], 0).next(random(9), random(18), random(9)),
                () -> new FoldedStreams(kernel, new byte[256], 0).fold(random(9)),
                () -> new LocalCode(kernel, new byte[16]).addBinary(random(16), random(16)));
        calls.forEach(call -> assertThatThrownBy(call::run).isInstanceOf(IllegalArgumentException.class));
    }

    private static Gf128 reflected(long first, long second) {
        return new Gf128(Long.reverse(first), Long.reverse(second));
    }

    private static Gf128 add(Trees.Group group, Gf128 a, Gf128 b) {
        return group == Trees.Group.XOR ? a.plus(b) : new Gf128(a.low() + b.low(), a.high() + b.high());
    }

    private static Gf128 aes(Buffer salt, int tree, Gf128 plain) {
        try (Buffer block = Buffer.allocate(16)) {
            plain.write(block, 0);
            KernelLoops.of(Kernel.fastest()).encrypt(salt.getLong(0) + tree, salt.getLong(8), block, block);
            return Gf128.read(block, 0);
        }
    }

    private Buffer random(int length) {
        byte[] bytes = new byte[length + 1];
        random.nextBytes(bytes);
        return Buffer.copyOf(bytes).from(1);
    }
}
