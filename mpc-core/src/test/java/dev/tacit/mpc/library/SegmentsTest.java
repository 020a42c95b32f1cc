package dev.tacit.mpc.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void eachRunIsReducedAndHasItsFirstGreatestLaneMarked(int width) {
        Random random = new Random(width);
        for (int[] lengths : new int[][] {{1}, {0, 2, 0}, {4, 4}, {3, 0, 1, 130, 2, 7, 65}}) {
            Segments segments = Segments.of(lengths);
            long[] values = random.longs(segments.lanes(), 0, 1 << width).toArray();
            Outputs outputs = Program.build(p -> {
                        SecretInt x = p.input("x", Party.of(0), Type.uint(width), values.length);
                        Segments.Winners winners = segments.argmax(x);
                        p.output("sums", segments.reduce(x.to(Type.uint(16)), SecretInt::add));
                        p.output("greatest", segments.spread(winners.values()));
                        p.output("marks", winners.isWinner());
                    })
                    .evaluate(Inputs.of("x", values));
            for (int run = 0, first = 0; run < lengths.length; first += lengths[run++]) {
                List<Long> own = Longs.asList(values).subList(first, first + lengths[run]);
                assertThat(outputs.get("sums").getLong(run))
                        .isEqualTo(own.stream().reduce(0L, Long::sum));
                for (int i = 0; i < own.size(); i++) {
                    assertThat(outputs.get("greatest").getLong(first + i)).isEqualTo(Collections.max(own));
                    assertThat(outputs.get("marks").getLong(first + i) == 1)
                            .isEqualTo(i == own.indexOf(Collections.max(own)));
                }
            }
        }
    }
}
