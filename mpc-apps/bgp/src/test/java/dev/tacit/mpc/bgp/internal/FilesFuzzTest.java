package dev.tacit.mpc.bgp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;

/** AS relationships, and a server's file of shares with a right checksum. */
class FilesFuzzTest extends FuzzTarget {
    private static final String LINKS = "# serial 2\n1|2|-1|bgp\nAS2,3,0\n";
    private static final Topology TOPOLOGY = LinkFile.parse("links", LINKS).topology(asn -> true);

    @Override
    protected List<byte[]> seeds() throws IOException {
        ShareStore store = new ShareStore(scratch(), TOPOLOGY, Algorithm.RELATIONS);
        store.put(0, new ShareStore.Upload(1, true, new byte[Algorithm.RELATIONS.secretBytes(1)]), 0);
        byte[] file = Files.readAllBytes(scratch().resolve("AS1.shares"));
        return List.of(Arrays.copyOf(file, file.length - Integer.BYTES), LINKS.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    protected void read(byte[] input) throws IOException {
        if (input.length > 0 && input[0] == 'T') {
            file(
                    "AS1.shares",
                    Bytes.concat(
                            input,
                            Ints.toByteArray(Hashing.crc32c().hashBytes(input).asInt())));
            assertThat(new ShareStore(scratch(), TOPOLOGY, Algorithm.RELATIONS).snapshot())
                    .hasSize(3);
        } else {
            assertThat(LinkFile.parse("links", new String(input, StandardCharsets.UTF_8))
                            .topology(asn -> true)
                            .size())
                    .isGreaterThan(1);
        }
    }
}
