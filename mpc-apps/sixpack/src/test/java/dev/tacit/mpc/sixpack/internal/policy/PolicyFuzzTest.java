package dev.tacit.mpc.sixpack.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.sixpack.internal.input.MembersFile;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What members and operators write or export: policies, ROAs and lists of members. */
class PolicyFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        return texts(
                """
                Pversion: 1
                bogon-exceptions: [192.0.2.0/24, 64496-64511]
                rules:
                  - {neighbour: [AS64501, 192.0.2.1], prefix: '10.0.0.0/8{16,24}', rank: drop}
                  - as-path: _64502$
                    prefix: 2001:db8::/32+
                    rank: 3
                """,
                "R{\"roas\": [{\"asn\": \"AS64501\", \"prefix\": \"10.0.0.0/8\", \"maxLength\": 24}], \"other\": [1]}",
                "MMember;ASN;party;prefix_limit\n192.0.2.1;AS64501;one;100\n\"2001:db8::1\";64502,0;;\n",
                "M{\"member_list\": [{\"asnum\": 64501, \"connection_list\": [{\"ixp_id\": 1, \"vlan_list\": [{\"ipv4\": {\"address\": \"192.0.2.1\"}, \"ipv6\": {\"address\": \"2001:db8::1\"}}]}]}]}");
    }

    /** The first byte picks the parser. */
    @Override
    protected void read(byte[] input) throws IOException {
        Path file = file("input", Arrays.copyOfRange(input, Math.min(1, input.length), input.length));
        switch (input.length == 0 ? 'P' : input[0]) {
            case 'R' -> Roas.read(file);
            case 'M' ->
                assertThat(MembersFile.read(file, Optional.empty()).size()).isPositive();
            default -> PolicyFile.read(file, each -> {});
        }
    }
}
