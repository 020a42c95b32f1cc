package dev.tacit.mpc.ecelgamal.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class PointWiresTest {
    @Test
    void theWiringCannotBeRecoveredByMatchingCiphertexts() {
        WireEncryption.KeyHolder holder = new PointWires().keyHolder();
        WireEncryption.Blinder<PointPair> blinder = new PointWires().blinder(holder.publicKey());
        List<PointPair> sent = holder.newWires(8).stream()
                .map(wire -> blinder.read(wire.encrypted()))
                .toList();
        List<Integer> wiring = List.of(5, 0, 5, 7, 2, 2);
        List<PointPair> taken = wiring.stream().map(sent::get).toList();

        List<PointPair> careless = taken.stream()
                .map(pair -> new PointPair(pair.ephemeral(), pair.masked().add(P256.point(P256.randomScalar()))))
                .toList();
        assertThat(matches(sent, careless))
                .as("with blinds that are added in the clear")
                .isEqualTo(wiring);

        List<PointPair> returned =
                Lists.partition(P256.decode(blinder.newBlinds(6).hide().apply(taken), 12), 2).stream()
                        .map(points -> new PointPair(points.get(0), points.get(1)))
                        .toList();
        assertThat(matches(sent, returned)).containsOnly(-1);
        // Randomness that two gates shared would show as a repeated difference.
        assertThat(returned.stream()
                        .flatMap(back -> sent.stream()
                                .map(out -> back.ephemeral()
                                        .subtract(out.ephemeral())
                                        .affineX())))
                .doesNotHaveDuplicates();
    }

    private static List<Integer> matches(List<PointPair> sent, List<PointPair> returned) {
        List<BigInteger> known = Lists.transform(sent, pair -> pair.ephemeral().affineX());
        return returned.stream()
                .map(pair -> known.indexOf(pair.ephemeral().affineX()))
                .toList();
    }
}
