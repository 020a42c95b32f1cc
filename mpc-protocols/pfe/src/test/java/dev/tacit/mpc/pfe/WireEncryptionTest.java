package dev.tacit.mpc.pfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.spi.WireEncryption;
import dev.tacit.mpc.spi.WireEncryption.Keys;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the garbler sees once it decrypts. Each scheme's own tests look at the ciphertexts. */
class WireEncryptionTest {
    @ParameterizedTest
    @ValueSource(strings = {"ec-elgamal", "bfv", "djn", "djn-original"})
    void openedKeysAreTheBlindedOnesAndMatchNothingElse(String name) {
        WireEncryption scheme = PfeOptions.under(name).encryption();
        WireEncryption.KeyHolder holder = scheme.keyHolder();
        check(holder, scheme.blinder(holder.publicKey()));
    }

    private static <W> void check(WireEncryption.KeyHolder holder, WireEncryption.Blinder<W> blinder) {
        List<WireEncryption.Wire> wires = holder.newWires(2);
        List<WireEncryption.Wire> taken =
                IntStream.range(0, 20).mapToObj(pin -> wires.get(pin % 2)).toList();
        WireEncryption.Blinds<W> blinds = blinder.newBlinds(taken.size());
        List<Keys> opened = holder.open(
                blinds.hide()
                        .apply(taken.stream()
                                .map(wire -> blinder.read(wire.encrypted()))
                                .toList()),
                taken.size());
        for (int pin = 0; pin < taken.size(); pin++) {
            for (boolean bit : new boolean[] {false, true}) {
                assertThat(blinder.blind(
                                taken.get(pin).keys().of(bit), blinds.values().get(pin)))
                        .isEqualTo(opened.get(pin).of(bit));
            }
        }
        assertThat(Stream.concat(opened.stream(), wires.stream().map(WireEncryption.Wire::keys))
                        .flatMap(keys -> Stream.of(keys.zero(), keys.one()))
                        .map(ByteBuffer::wrap))
                .doesNotHaveDuplicates();
    }
}
