package dev.tacit.mpc.pfe.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.spi.WireEncryption.Keys;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GarbledNandTest {
    private static final int KEY = 33;
    private final Random random = new Random(1);
    private final GarbledNand nand = new GarbledNand(KEY);

    @Test
    void eachPairOfKeysOpensItsRowWhosePlaceTellsNothing() {
        int[] placesOfZero = new int[4];
        for (int gate = 0; gate < 2000; gate++) {
            Keys left = keys();
            Keys right = keys();
            Keys output = keys();
            byte[] table = nand.garble(gate, left, right, output);
            for (int row = 0; row < 4; row++) {
                assertThat(nand.evaluate(gate, left.of(row >= 2), right.of(row % 2 == 1), table))
                        .isEqualTo(output.of(row != 3));
                byte[] changed = table.clone();
                changed[2 + row * KEY] ^= 1;
                placesOfZero[row] +=
                        Arrays.equals(nand.evaluate(gate, left.one(), right.one(), changed), output.zero()) ? 0 : 1;
            }
        }
        assertThat(IntStream.of(placesOfZero)).allMatch(count -> count > 400 && count < 600);
    }

    @Test
    void noPadRepeatsEvenUnderTheSameKeys() {
        Keys same = keys();
        Keys blank = new Keys(new byte[KEY], new byte[KEY]);
        assertThat(IntStream.range(0, 100)
                        .mapToObj(gate -> nand.garble(gate, same, same, blank))
                        .flatMap(table -> Rows.split(Arrays.copyOfRange(table, 2, table.length), KEY).stream())
                        .map(ByteBuffer::wrap))
                .hasSize(400)
                .doesNotHaveDuplicates();
    }

    private Keys keys() {
        Keys keys = new Keys(new byte[KEY], new byte[KEY]);
        random.nextBytes(keys.zero());
        random.nextBytes(keys.one());
        return keys;
    }
}
