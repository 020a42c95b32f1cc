package dev.tacit.mpc.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** A client's file, with a right checksum. What opens can be shown. */
class AccountFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() throws IOException {
        Path file = scratch().resolve("seed");
        Account account = new Account(file);
        account.update(() -> {
            Contact contact = new Contact("bob@example.org", Instant.EPOCH);
            contact.found(Crypto.publicKey(Crypto.random(Crypto.KEY)), account.secret, Instant.now());
            contact.send("hello", Instant.now());
            account.contacts.put(contact.address, contact);
            account.tokens.add(new byte[8]);
            account.requests.add("carol@example.org");
        });
        byte[] bytes = Files.readAllBytes(file);
        return List.of(Arrays.copyOf(bytes, bytes.length - Integer.BYTES));
    }

    @Override
    protected void read(byte[] input) throws IOException {
        Account account = new Account(file(
                "input", Bytes.concat(input, Hashing.crc32c().hashBytes(input).asBytes())));
        account.contacts.forEach(
                (address, contact) -> assertThat(contact.view().address()).isEqualTo(address));
    }
}
