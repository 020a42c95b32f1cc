package dev.tacit.mpc.sixpack.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.testkit.Released;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges by a member's policy of format version 1. */
class ReleasedPolicyTest {
    @ParameterizedTest
    @CsvSource({
        "198.18.0.0/24, 64502, 3",
        "198.18.0.0/25, 64502, 15",
        "198.18.0.0/24, 64502 64511, 0",
        "198.19.0.0/16, 64502, 0"
    })
    void itRanksAsItDid(String prefix, String path, int rank) throws IOException {
        assertThat(PolicyFile.read(Released.sample("1/sixpack/policy.yaml"), file -> {})
                        .judge(Member.of(Address.parse("192.0.2.2"), 64502), Prefix.parse(prefix), AsPath.parse(path))
                        .rank())
                .isEqualTo(rank);
    }
}
