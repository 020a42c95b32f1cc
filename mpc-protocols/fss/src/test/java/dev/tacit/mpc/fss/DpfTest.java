package dev.tacit.mpc.fss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DpfTest extends Pair {
    static Stream<Dpf> kinds() {
        return LongStream.of(1, 2, 3, 127, 128, 129, 1000, 20_001)
                .boxed()
                .flatMap(domain ->
                        Stream.of(Dpf.bits(domain), Dpf.xor(domain, 16), Dpf.xor(domain, 37), Dpf.additive(domain, 3)));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void dealtKeysShareThePayloadAtThePointAndZeroElsewhere(Dpf dpf) {
        long[] points = points(dpf);
        byte[] payloads = bytes(points.length * dpf.payloadBytes());
        verify(dpf.generate(KERNEL, points, payloads), points, payloads);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void jointKeysDoSoForSharedAndForKnownPoints(Dpf dpf) {
        long[] points = points(dpf);
        long[] masks = random.longs(points.length).toArray();
        long[][] shares = {
            masks,
            IntStream.range(0, points.length)
                    .mapToLong(i -> points[i] ^ masks[i])
                    .toArray()
        };
        byte[][] parts = {bytes(points.length * dpf.payloadBytes()), bytes(points.length * dpf.payloadBytes())};
        byte[] payloads = combine(dpf, parts[0], parts[1]);
        verify(both((session, me) -> JointDpf.ofShared(session, dpf, shares[me], parts[me])), points, payloads);
        verify(
                both((session, me) -> me == 1
                        ? JointDpf.ofOwn(session, dpf, points, parts[me])
                        : JointDpf.ofPeers(session, dpf, points.length, parts[me])),
                points,
                payloads);
    }

    @Test
    void longRunsAndLargeBatchesCrossTheirTiles() {
        verify(Dpf.bits(3_000_001).generate(KERNEL, 3_000_000, 77), new long[] {3_000_000, 77}, new byte[0]);
        long[] points = {399_999, 0, 123_456};
        byte[] payloads = bytes(3 * 16);
        verify(
                both((session, me) -> JointDpf.ofShared(
                        session,
                        Dpf.xor(400_000, 16),
                        me == 0 ? points : new long[3],
                        me == 0 ? new byte[48] : payloads)),
                points,
                payloads);
    }

    @Test
    void aSharedPointPastTheDomainGivesZeroAndKeysThatLookTheSame() {
        List<DpfKeys> keys =
                both((session, me) -> JointDpf.ofShared(session, Dpf.xor(600, 16), new long[] {1000L * me}, new byte[] {
                    1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, me.byteValue()
                }));
        assertThat(all(keys.get(0), KERNEL)).isEqualTo(all(keys.get(1), KERNEL));
        assertThat(Bytes.indexOf(keys.get(0).toBytes(), new byte[12])).isNegative();
    }

    @Test
    void theLargestDomainIsEvaluatedAtPoints() {
        long point = Long.MAX_VALUE - 1;
        for (Dpf dpf : List.of(Dpf.bits(Long.MAX_VALUE), Dpf.xor(Long.MAX_VALUE, 1))) {
            List<DpfKeys> keys =
                    dpf.generate(KERNEL, new long[] {point}, Arrays.copyOf(new byte[] {1}, dpf.payloadBytes()));
            for (long at : new long[] {0, point - 1, point, point ^ 1L << 62}) {
                assertThat(keys.get(0).evaluate(KERNEL, 0, at)[0] ^ keys.get(1).evaluate(KERNEL, 0, at)[0])
                        .isEqualTo(at == point ? 1 : 0);
            }
        }
    }

    @Test
    void aKeyAloneLooksUniformWhateverThePoint() {
        for (DpfKeys keys : Dpf.xor(1 << 20, 16).generate(KERNEL, new long[4096], new byte[4096 * 16])) {
            // Every bit of every correction, across the keys; only the roots' control bits are fixed.
            for (int level = 0; level <= 20; level++) {
                int stride = level == 20 ? 16 : 32;
                BitSet bits = BitSet.valueOf(Arrays.copyOfRange(
                        keys.material, keys.correctionsAt(level, 0), keys.correctionsAt(level, 4096)));
                for (int bit = 0; bit < 8 * stride; bit++) {
                    int place = bit;
                    assertThat(IntStream.range(0, 4096)
                                    .filter(key -> bits.get(8 * stride * key + place))
                                    .count())
                            .isBetween(2048L - 224, 2048L + 224);
                }
            }
        }
    }

    @Test
    void keysAreCompactAndOtherBytesAreRefused() {
        byte[] encoding = Dpf.bits(1 << 24).generate(KERNEL, 5).get(1).toBytes();
        assertThat(encoding).hasSize(32 + 16 + 17 * 17 + 16);
        assertThatThrownBy(() -> DpfKeys.fromBytes(Arrays.copyOf(encoding, 100)))
                .hasMessageContaining("another length");
        assertThatThrownBy(() -> DpfKeys.fromBytes(new byte[3])).hasMessageContaining("cut off");
        encoding[1] = 9;
        assertThatThrownBy(() -> DpfKeys.fromBytes(encoding)).hasMessageContaining("unknown kind");
        encoding[0] = 2;
        assertThatThrownBy(() -> DpfKeys.fromBytes(encoding)).hasMessageContaining("unknown version 2");
        assertThatThrownBy(() -> Dpf.bits(10).generate(KERNEL, 10)).hasMessage("a point lies outside the domain");
    }

    private long[] points(Dpf dpf) {
        return LongStream.concat(LongStream.of(0, dpf.domain() - 1), random.longs(7, 0, dpf.domain()))
                .toArray();
    }

    /** One key goes through its encoding and the Java kernel. */
    private void verify(List<DpfKeys> keys, long[] points, byte[] payloads) {
        Dpf dpf = keys.get(0).dpf();
        int bytes = dpf.outputBytes((int) dpf.domain());
        byte[] want = new byte[points.length * bytes];
        for (int key = 0; key < points.length; key++) {
            int point = (int) points[key];
            byte[] payload = Arrays.copyOfRange(payloads, key * dpf.payloadBytes(), (key + 1) * dpf.payloadBytes());
            if (dpf.output() == Dpf.Output.BIT) {
                payload = new byte[] {1};
                want[key * bytes + point / 8] = (byte) (1 << point % 8);
            } else {
                System.arraycopy(payload, 0, want, key * bytes + point * dpf.outputBytes(1), payload.length);
            }
            for (long at : new long[] {point, random.nextLong(dpf.domain())}) {
                assertThat(combine(
                                dpf,
                                keys.get(0).evaluate(KERNEL, key, at),
                                keys.get(1).evaluate(KERNEL, key, at)))
                        .isEqualTo(at == point ? payload : new byte[payload.length]);
            }
        }
        byte[] got = combine(
                dpf, all(keys.get(0), KERNEL), all(DpfKeys.fromBytes(keys.get(1).toBytes()), Kernel.java()));
        assertThat(Arrays.mismatch(got, want)).isNegative();
    }

    private static byte[] all(DpfKeys keys, Kernel kernel) {
        try (Buffer out = Buffer.allocate(
                keys.count() * keys.dpf().outputBytes((int) keys.dpf().domain()))) {
            keys.evaluateAll(kernel, out);
            return out.toByteArray();
        }
    }

    private static byte[] combine(Dpf dpf, byte[] a, byte[] b) {
        if (dpf.output() != Dpf.Output.ADDITIVE) {
            return Blocks.xor(a, b);
        }
        ByteBuffer sum = Blocks.words(new byte[a.length]);
        while (sum.hasRemaining()) {
            sum.putLong(
                    Blocks.words(a).getLong(sum.position()) + Blocks.words(b).getLong(sum.position()));
        }
        return sum.array();
    }
}
