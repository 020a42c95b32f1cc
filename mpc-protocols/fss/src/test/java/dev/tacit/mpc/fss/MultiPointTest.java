package dev.tacit.mpc.fss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MultiPointTest extends Pair {
    @ParameterizedTest
    @CsvSource({
        "CUCKOO, 1, 1, 1",
        "CUCKOO, 7, 2, 128",
        "CUCKOO, 12, 12, 13",
        "CUCKOO, 20001, 100, 200",
        "NAIVE, 1, 1, 8",
        "NAIVE, 5000, 9, 128"
    })
    void theVectorHasTheValuesAtThePointsAndTheBucketsServeAgain(
            MultiPoint.Method method, int domain, int count, int width) {
        Type type = Type.uint(width);
        int owner = count % 2;
        List<MultiPoint> sides =
                both((session, me) -> new MultiPoint(session, Party.of(owner), method, domain, count, type));
        Set<List<Long>> traffic = new HashSet<>();
        for (int run = 0; run < 3; run++) {
            int[] points = run == 0
                    ? IntStream.range(0, count).toArray()
                    : random.ints(0, domain).distinct().limit(count).toArray();
            Values values = values(type, count);
            List<Shares> parts = Shares.split(values, 2);
            List<BigInteger> want = new ArrayList<>(Collections.nCopies(domain, BigInteger.ZERO));
            IntStream.range(0, count).forEach(i -> want.set(points[i], values.get(i)));
            List<Long> before = both((session, me) -> session.traffic().sent());
            List<Shares> vector = both((session, me) -> me == owner
                    ? sides.get(me).shareAt(points, parts.get(me))
                    : sides.get(me).shareAtPeers(parts.get(me)));
            assertThat(Shares.combine(vector).toList()).isEqualTo(want);
            traffic.add(both((session, me) -> session.traffic().sent() - before.get(me)));
            if (width >= 128) {
                assertThat(vector.get(0).values().toList()).doesNotHaveDuplicates();
            }
        }
        assertThat(traffic).as("the traffic for different points").hasSize(1);
    }

    @Test
    void wrongPointsAreRefusedBeforeAnythingIsSent() {
        MultiPoint owner = both((session, me) ->
                        new MultiPoint(session, Party.of(0), MultiPoint.Method.CUCKOO, 9, 2, Type.BIT))
                .get(0);
        Shares values = Shares.split(values(Type.BIT, 2), 2).get(0);
        long sent = sessions.get(0).traffic().sent();
        assertThatThrownBy(() -> owner.shareAt(new int[] {1, 1}, values)).hasMessage("a point is given twice");
        assertThatThrownBy(() -> owner.shareAt(new int[] {1, 9}, values)).hasMessage("a point lies outside the domain");
        assertThatThrownBy(() -> owner.shareAtPeers(values)).hasMessage("the points are this party's");
        assertThat(sessions.get(0).traffic().sent()).isEqualTo(sent);
    }

    @Test
    void partiesThatDisagreeOnASizeAreToldSo() {
        assertThatThrownBy(() -> Loopback.run(
                        2,
                        session -> new MultiPoint(
                                session,
                                Party.of(0),
                                MultiPoint.Method.NAIVE,
                                9 + session.me().index(),
                                2,
                                Type.BIT)))
                .isInstanceOf(PeerException.class)
                .hasMessageContaining("asked for something other than NAIVE sharing");
    }
}
