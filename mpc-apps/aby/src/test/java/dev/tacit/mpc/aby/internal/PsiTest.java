package dev.tacit.mpc.aby.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.library.Waksman;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PsiTest {
    private final Runs runs = new Runs();

    @TempDir
    Path directory;

    @Test
    void repeatsAndEmptyFilesAreSets() throws IOException {
        assertThat(intersect("1\n1\n1\n1\n", "1\n1\n")).isEqualTo(List.of("1"));
        assertThat(intersect("1\n1\n1\n1\n", "2\n2\n")).isEqualTo(List.of());
        assertThat(intersect("", "1\n")).isEqualTo(List.of());
        assertThat(intersect("1\n", "\n")).isEqualTo(List.of());
    }

    @Test
    void theWayAFileIsSavedDoesNotMatter() throws IOException {
        assertThat(intersect("\ufeffb \r\n\r\ncafe\u0301\r\nA", "a\ncaf\u00e9\nb\n"))
                .isEqualTo(List.of("b", "caf\u00e9"));
    }

    @Test
    void setsOfDifferentSizesMeet() throws IOException {
        assertThat(intersect(String.join("\n", multiples(2, 101)), String.join("\n", multiples(3, 34))))
                .isEqualTo(multiples(6, 17));
    }

    @Test
    void theCircuitShowsMatchesAndZerosForEveryPairOfSmallSets() {
        for (int first = 1; first < 16; first++) {
            for (int second = 1; second < 16; second++) {
                long[] receiver = members(first);
                long[] sender = members(second);
                int[] order = IntStream.range(0, (receiver.length + sender.length) / 2)
                        .toArray();
                long flag = 1L
                        << SortCompareShuffle.hashType(receiver.length, sender.length)
                                .width();
                long[] shown = SortCompareShuffle.program(receiver.length, sender.length)
                        .evaluate(Inputs.of("receiver", receiver)
                                .and("sender", sender)
                                .and("switches", Waksman.of(order.length).route(order)))
                        .get("matches")
                        .toLongs();
                assertThat(LongStream.of(shown)
                                .filter(lane -> lane != 0)
                                .map(lane -> lane ^ flag)
                                .toArray())
                        .isEqualTo(members(first & second));
            }
        }
    }

    @Test
    void whereAMatchShowsIsIndependentOfItsRank() {
        Program program = SortCompareShuffle.program(1, 15);
        assertThat(program.outputs())
                .singleElement()
                .extracting(Program.Output::recipients)
                .isEqualTo(Set.of(Party.of(0)));
        // This receiver keeps the salt fixed, and with it the ranks, so only the sender's shuffle can move the match.
        byte[] salt = new byte[16];
        BigInteger hash = SortCompareShuffle.hash("0", salt, SortCompareShuffle.hashType(1, 15));
        Set<Integer> positions = new HashSet<>();
        Loopback.run(2, session -> {
            for (int run = 0; run < 24; run++) {
                if (session.me().index() == 1) {
                    new SortCompareShuffle().play(session, Set.copyOf(multiples(1, 15)));
                } else {
                    Announcements.counts(session, "items", 1, 15);
                    session.channel(Party.of(1), "salt").send(salt);
                    List<BigInteger> shown = session.run(program, Inputs.of("receiver", hash))
                            .get("matches")
                            .toList();
                    positions.add(shown.indexOf(Collections.max(shown)));
                }
            }
            return true;
        });
        assertThat(positions).hasSizeGreaterThan(3);
    }

    @Test
    void hashesGrowWithTheSets() {
        assertThat(SortCompareShuffle.hashType(4096, 4096).width()).isEqualTo(65);
        assertThat(SortCompareShuffle.hashType(4097, 4096).width()).isEqualTo(66);
        // Two items of the large set that collide would be taken for a match.
        assertThat(SortCompareShuffle.hashType(32_768, 1).width()).isEqualTo(70);
    }

    @Test
    void tooManyItemsAreRefusedFromAFileAndFromAPeer() {
        assertThatThrownBy(() -> intersect(String.join("\n", multiples(1, 32_769)), "1"))
                .hasMessageContainingAll("a.txt", "32768");
        assertThatThrownBy(() -> Loopback.run(
                        2,
                        session -> session.me().index() == 0
                                ? new SortCompareShuffle().play(session, Set.of("1"))
                                : Announcements.counts(session, "items", Integer.MAX_VALUE, 1)))
                .isInstanceOf(PeerException.class);
    }

    @Test
    void theBuiltInSampleSaysSo() throws IOException {
        assertThat(runs.run(new PsiApp()).lines()).containsExactly("birch", "oak");
        assertThat(runs.notices).singleElement().asString().contains("built-in sample");
    }

    private static long[] members(int set) {
        return LongStream.range(0, 4).filter(member -> (set >> member & 1) == 1).toArray();
    }

    private static List<String> multiples(int step, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Integer.toString(i * step))
                .toList();
    }

    private Object intersect(String first, String second) throws IOException {
        Object common = intersect("circuit", first, second);
        assertThat(intersect("kkrt", first, second)).isEqualTo(common);
        return common;
    }

    private Object intersect(String method, String first, String second) throws IOException {
        return runs.run(
                        new PsiApp(),
                        "--method",
                        method,
                        "--set",
                        Files.writeString(directory.resolve("a.txt"), first),
                        "--set",
                        Files.writeString(directory.resolve("b.txt"), second))
                .result()
                .get("intersection");
    }
}
