package dev.tacit.mpc.onionpir.internal;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.Optional;

/** A first contact: the sender's address, encrypted to the recipient's key, in the drop that anyone can derive from that key. */
final class Invitation {
    private Invitation() {}

    static byte[] dropOf(byte[] publicKey) {
        return Crypto.derive(new byte[Crypto.KEY], "public drop", publicKey);
    }

    static byte[] seal(String sender, byte[] recipient) {
        byte[] secret = Crypto.random(Crypto.KEY);
        byte[] once = Crypto.publicKey(secret);
        byte[] key = Crypto.derive(Crypto.agree(secret, recipient).orElseThrow(), "invitation", once, recipient);
        return Bytes.concat(
                once,
                Crypto.seal(
                        key,
                        dropOf(recipient),
                        Arrays.copyOf(Wire.bytes(sender), Wire.LETTER_BYTES - Crypto.KEY - Crypto.SEAL_OVERHEAD)));
    }

    /** Anyone can claim any address. Accepting looks that address up, so it leads only to its real owner. */
    static Optional<String> open(byte[] secret, byte[] letter) {
        byte[] own = Crypto.publicKey(secret);
        byte[] once = Arrays.copyOf(letter, Crypto.KEY);
        return Crypto.agree(secret, once)
                .flatMap(shared -> Crypto.open(
                        Crypto.derive(shared, "invitation", once, own),
                        dropOf(own),
                        Arrays.copyOfRange(letter, Crypto.KEY, letter.length)))
                .map(plain -> CharMatcher.is('\0').trimTrailingFrom(Wire.text(plain)))
                .filter(Address::isValid);
    }
}
