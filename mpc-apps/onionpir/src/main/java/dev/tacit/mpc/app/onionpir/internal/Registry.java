package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.onionpir.internal.Crypto;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** What the control server knows users by name for: their addresses, their keys, and their daily tokens. Threads may share it. */
final class Registry {
    private static final Duration CODE_LIFE = Duration.ofMinutes(30);
    private static final int MAILS_PER_DAY = 5;
    private static final int GUESSES = 5;

    private record Code(String digits, Instant sent, int guesses) {}

    private final Database database;
    private final Clock clock;
    private final BiConsumer<String, String> mailer;
    private final int tokensPerDay;
    private final RSAPrivateCrtKey tokenKey;
    private final AtomicLong changes = new AtomicLong();

    /** The mailer takes an address and its code. */
    Registry(Database database, Clock clock, BiConsumer<String, String> mailer, int tokensPerDay) {
        checkArgument(
                tokensPerDay > 0 && tokensPerDay <= Tokens.MAX_PER_DAY,
                "a user may have 1 to %s tokens a day",
                Tokens.MAX_PER_DAY);
        this.database = database;
        this.clock = clock;
        this.mailer = mailer;
        this.tokensPerDay = tokensPerDay;
        this.tokenKey = tokenKey(database);
    }

    Tokens tokens() {
        return new Tokens(tokenKey.getModulus());
    }

    /** A number that grows whenever the users' keys change. */
    long changes() {
        return changes.get();
    }

    Map<String, byte[]> keys() {
        return ImmutableMap.copyOf(
                database.query(row -> Map.entry(row.getString(1), row.getBytes(2)), "SELECT address, key FROM users"));
    }

    void sendCode(String address) {
        String code = String.format(Locale.ROOT, "%08d", new SecureRandom().nextInt(100_000_000));
        database.transaction(() -> {
            database.update(
                    "DELETE FROM codes WHERE sent < ?",
                    clock.millis() - Duration.ofDays(1).toMillis());
            checkArgument(
                    database.update(
                                    "INSERT INTO codes VALUES (?, ?, ?, 1, 0) ON CONFLICT DO UPDATE SET code = excluded.code, sent = excluded.sent, mails = mails + 1, guesses = 0 WHERE mails < ?",
                                    address,
                                    code,
                                    clock.millis(),
                                    MAILS_PER_DAY)
                            > 0,
                    "too many codes have been sent to this address; try again tomorrow");
        });
        mailer.accept(address, code);
    }

    /** A code stays good for the key that it confirmed, so that a client which missed the answer can ask again. */
    synchronized void confirm(String address, String code, byte[] key, byte[] password) {
        checkArgument(key.length == Crypto.KEY && password.length == Crypto.KEY, "the key is garbled");
        if (database.number(
                        "SELECT count(*) FROM users WHERE address = ? AND key = ? AND password = ?",
                        address,
                        key,
                        hash(password))
                > 0) {
            return;
        }
        database.update("UPDATE codes SET guesses = guesses + 1 WHERE address = ?", address);
        List<Code> sent = database.query(
                row -> new Code(row.getString(1), Instant.ofEpochMilli(row.getLong(2)), row.getInt(3)),
                "SELECT code, sent, guesses FROM codes WHERE address = ?",
                address);
        checkArgument(
                !sent.isEmpty()
                        && sent.get(0).guesses() <= GUESSES
                        && clock.instant().isBefore(sent.get(0).sent().plus(CODE_LIFE)),
                "the code has expired; ask for a new one");
        checkArgument(
                MessageDigest.isEqual(Wire.bytes(code), Wire.bytes(sent.get(0).digits())),
                "that is not the code that was sent");
        database.transaction(() -> {
            database.update("UPDATE codes SET guesses = ? WHERE address = ?", GUESSES, address);
            database.update("INSERT OR REPLACE INTO users VALUES (?, ?, ?, -1, x'')", address, key, hash(password));
        });
        changes.incrementAndGet();
    }

    /** Signs one request a day, and that same request as often as it comes. */
    List<byte[]> sign(String address, byte[] password, List<byte[]> blinded) {
        List<byte[]> allowed = blinded.subList(0, Math.min(blinded.size(), tokensPerDay));
        byte[] request = hash(Wire.encode(0, allowed));
        long today = Drops.day(clock);
        checkArgument(
                database.number(
                                "SELECT count(*) FROM users WHERE address = ? AND password = ?",
                                address,
                                hash(password))
                        > 0,
                "this address is now registered with another key");
        checkArgument(
                database.update(
                                "UPDATE users SET token_day = ?, token_request = ? WHERE address = ? AND (token_day < ? OR token_request = ?)",
                                today,
                                request,
                                address,
                                today,
                                request)
                        > 0,
                "today's tokens have been given out");
        return allowed.parallelStream()
                .map(token -> Tokens.sign(tokenKey, token))
                .toList();
    }

    private static byte[] hash(byte[] bytes) {
        return Hashing.sha256().hashBytes(bytes).asBytes();
    }

    private static RSAPrivateCrtKey tokenKey(Database database) {
        try {
            if (database.number("SELECT count(*) FROM secrets") == 0) {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
                generator.initialize(Tokens.MODULUS_BITS);
                database.update("INSERT INTO secrets VALUES ('tokens', ?)", (Object)
                        generator.generateKeyPair().getPrivate().getEncoded());
            }
            byte[] encoded = database.query(row -> row.getBytes(1), "SELECT value FROM secrets WHERE name = 'tokens'")
                    .get(0);
            return (RSAPrivateCrtKey) KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(encoded));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the key for tokens is damaged", e);
        }
    }
}
