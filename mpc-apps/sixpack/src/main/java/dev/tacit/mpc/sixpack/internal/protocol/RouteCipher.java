package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.math.IntMath;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Pads a route and seals it with AES-GCM, bound to its prefix and announcer. A key seals one route only; the nonce is
 * random all the same, so that one guess at a key cannot be tested against many routes. For one thread.
 */
final class RouteCipher {
    static final int KEY_BYTES = 16;
    private static final int TAG_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    private static final int OVERHEAD = NONCE_BYTES + TAG_BYTES;
    /** Holds {@link AsPath#MAX_ASNS} numbers, even in a segment each. */
    static final int MAX_SEALED = (16 << 10) + OVERHEAD;

    static final int LEAST_PADDED = 256;
    /** What stands in for a route that was denied. */
    static final Route DECOY = Route.of(AsPath.parse("64496 64497 64498 64499"));

    private record Decoy(Update.Announce update, byte[] key) {}

    private final SecureRandom random = new SecureRandom();
    /** Two of each size, used in turn, because the JDK skips the key schedule for the key that it had last. */
    private final Map<Integer, List<Decoy>> decoys = new HashMap<>();

    private final Cipher cipher;
    private int turn;

    RouteCipher() {
        try {
            this.cipher = Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES-GCM", e);
        }
    }

    Update.Announce seal(int announcer, Prefix prefix, Route route, byte[] key) {
        return seal(announcer, prefix, route, key, paddedLength(route));
    }

    static int paddedLength(Route route) {
        return IntMath.ceilingPowerOfTwo(Math.max(LEAST_PADDED, route.toBytes().length));
    }

    /**
     * Opens a route, or a decoy of its size if the route is denied. The servers see how soon a member answers, so it must
     * work as long either way.
     */
    Optional<Route> openOrDecoy(Update.Announce update, byte[] key, boolean denied) {
        int padded = Integer.highestOneBit(Math.max(LEAST_PADDED, update.sealed().length));
        Decoy decoy = decoys.computeIfAbsent(
                        padded, size -> List.of(decoy(update.prefix(), size), decoy(update.prefix(), size)))
                .get(turn++ & 1);
        return denied ? open(decoy.update(), decoy.key()) : open(update, key);
    }

    private Decoy decoy(Prefix prefix, int padded) {
        byte[] key = new byte[KEY_BYTES];
        random.nextBytes(key);
        return new Decoy(seal(0, prefix, DECOY, key, padded), key);
    }

    private Update.Announce seal(int announcer, Prefix prefix, Route route, byte[] key, int padded) {

        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        byte[] plain = Arrays.copyOf(route.toBytes(), padded);
        try {
            start(Cipher.ENCRYPT_MODE, announcer, prefix, key, nonce);
            return new Update.Announce(announcer, prefix, Bytes.concat(nonce, cipher.doFinal(plain)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a route could not be sealed", e);
        }
    }

    /** Returns the route, or empty if the key does not open it or it holds no path. */
    Optional<Route> open(Update.Announce update, byte[] key) {
        if (update.sealed().length < LEAST_PADDED + OVERHEAD) {
            return Optional.empty();
        }
        try {
            start(Cipher.DECRYPT_MODE, update.announcer(), update.prefix(), key, update.sealed());
            ByteBuffer plain =
                    ByteBuffer.wrap(cipher.doFinal(update.sealed(), NONCE_BYTES, update.sealed().length - NONCE_BYTES));
            return Optional.of(Route.read(plain));
        } catch (GeneralSecurityException | IllegalArgumentException | BufferUnderflowException e) {
            return Optional.empty();
        }
    }

    private void start(int mode, int announcer, Prefix prefix, byte[] key, byte[] nonceFirst)
            throws GeneralSecurityException {
        ByteBuffer context = ByteBuffer.allocate(3 + Prefix.MAX_BYTES);
        prefix.write(context.putChar((char) announcer).put((byte) (prefix.ipv6() ? 6 : 4)));
        cipher.init(
                mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(8 * TAG_BYTES, nonceFirst, 0, NONCE_BYTES));
        cipher.updateAAD(context.array());
    }
}
