package dev.tacit.mpc.contract;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class ManyPartiesTest {
    @ParameterizedTest
    @ValueSource(ints = {4, Party.MAX_PARTIES})
    void everyPartyGivesAnInputAndASubsetLearnsTheResult(int parties) {
        Program program = Program.build(p -> {
            List<SecretInt> x = IntStream.range(0, parties)
                    .mapToObj(i -> p.input("x" + i, Party.of(i), Type.sint(6), 3))
                    .toList();
            SecretInt sum = x.stream()
                    .map(value -> value.in(Arithmetic.SHARING))
                    .reduce(SecretInt::add)
                    .orElseThrow();
            SecretInt larger = sum.lessThan(x.get(1)).select(x.get(1), sum);
            p.output(
                    "z",
                    larger.in(Arithmetic.SHARING).multiply(x.get(parties - 1)),
                    Party.of(1),
                    Party.of(parties - 1));
        });
        Options patient = Options.defaults().withTimeout(Duration.ofMinutes(4));
        List<Session> sessions = Loopback.open(parties, patient);
        try {
            Computation.withRandomInputs(program, parties, new Random(parties)).verifyOn(sessions, patient, false);
        } finally {
            sessions.forEach(Session::close);
        }
    }
}
