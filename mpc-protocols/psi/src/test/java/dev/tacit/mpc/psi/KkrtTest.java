package dev.tacit.mpc.psi;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KkrtTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0, softspoken",
        "0, 5, softspoken",
        "5, 0, iknp",
        "1, 1, iknp",
        "3, 300, silent",
        "20000, 9000, softspoken"
    })
    void theReceiverLearnsTheCommonItemsAndTheirValues(int asked, int offered, String source) {
        Set<String> own =
                IntStream.range(0, asked).mapToObj(i -> "item" + 2 * i).collect(ImmutableSet.toImmutableSet());
        Map<String, byte[]> theirs = IntStream.range(0, offered)
                .boxed()
                .collect(Collectors.toMap(
                        i -> "item" + 3 * i,
                        i -> Integer.toString(i).repeat(i % 12).getBytes(StandardCharsets.UTF_8)));
        Loopback.run(2, Options.defaults().withSetting("ot", source), session -> {
            if (session.me().index() == 0) {
                Kkrt.send(session, theirs);
                Kkrt.send(session, theirs.keySet());
                return true;
            }
            Map<String, byte[]> found = Kkrt.receive(session, own);
            assertThat(List.copyOf(found.keySet()))
                    .isEqualTo(own.stream().filter(theirs::containsKey).toList());
            assertThat(found.keySet()).allMatch(item -> Arrays.equals(found.get(item), theirs.get(item)));
            assertThat(Kkrt.receive(session, own).keySet()).isEqualTo(found.keySet());
            return true;
        });
    }

    @Test
    void theTrafficDependsOnlyOnTheSizes() {
        assertThat(IntStream.of(0, 500, 9000)
                        .mapToObj(shift -> Loopback.run(2, session -> {
                            long before = session.traffic().sent();
                            int first = shift * session.me().index();
                            Set<String> items = IntStream.range(first, first + 1000)
                                    .mapToObj(Integer::toString)
                                    .collect(Collectors.toSet());
                            if (session.me().index() == 0) {
                                assertThat(Kkrt.receive(session, items)).hasSize(Math.max(0, 1000 - shift));
                            } else {
                                Kkrt.send(session, items);
                            }
                            return session.traffic().sent() - before;
                        }))
                        .distinct())
                .hasSize(1);
    }
}
