package dev.tacit.mpc.drills;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.Layout;
import dev.tacit.mpc.pir.Manifest;
import dev.tacit.mpc.pir.PirDatabase;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.UserList;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Shares, keys of point functions, manifests and files of users. Checksums are made right, so that they hide nothing. */
class StoredFilesFuzzTest extends FuzzTarget {
    private static final Kernel KERNEL = Kernel.fastest();
    private static final Identity PUBLISHER = Identity.generate("publisher");

    @Override
    protected List<byte[]> seeds() throws IOException {
        Path shares = scratch().resolve("shares");
        Shares.split(Values.of(Type.sint(12), 1, -2, 3), 3).get(1).write(shares);
        PirDatabase.build(Map.of("a/b", shares), new Layout(2, 2, 256), PUBLISHER, scratch(), bytes -> {});
        UserList users = new UserList(KERNEL, ContactForm.TWO, 4);
        users.add(List.of("someone"));
        return List.of(
                seed('S', shares, 32),
                seed('M', scratch().resolve(Manifest.FILE_NAME), 0),
                seed('U', users.write(scratch().resolve("users")).get(0), 4),
                Bytes.concat(
                        new byte[] {'D'},
                        Dpf.bits(1000).generate(KERNEL, 3, 77).get(0).toBytes()),
                Bytes.concat(
                        new byte[] {'D'},
                        Dpf.xor(9, 5)
                                .generate(KERNEL, new long[] {8}, new byte[5])
                                .get(1)
                                .toBytes()));
    }

    /** The first byte picks the format. */
    @Override
    protected void read(byte[] input) throws IOException {
        byte[] body = Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
        switch (input.length == 0 ? 'D' : input[0]) {
            case 'S' ->
                assertThat(Shares.read(file(
                                        "input",
                                        Bytes.concat(
                                                body,
                                                Hashing.sha256().hashBytes(body).asBytes())))
                                .values()
                                .toList())
                        .isNotEmpty();
            case 'M' ->
                assertThat(Manifest.read(file("input", body))
                                .isSignedBy(Drilled.IDENTITIES.get(0).certificate()))
                        .isFalse();
            case 'U' -> {
                file(
                        "server1.users",
                        Bytes.concat(
                                body,
                                Ints.toByteArray(
                                        Hashing.crc32c().hashBytes(body).asInt())));
                UserList.read(KERNEL, scratch());
            }
            default -> {
                DpfKeys keys = DpfKeys.fromBytes(body);
                assertThat(keys.toBytes()).hasSameSizeAs(body);
                keys.evaluate(KERNEL, keys.count() - 1, keys.dpf().domain() - 1);
            }
        }
    }

    private static byte[] seed(char format, Path file, int checksumBytes) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return Bytes.concat(new byte[] {(byte) format}, Arrays.copyOf(bytes, bytes.length - checksumBytes));
    }
}
