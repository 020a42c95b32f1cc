package dev.tacit.mpc.internal.vm;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.plan.PlanDigest;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The first round of every run and every preparation. The parties compare their plans, tell each other where they
 * stand in their prepared setup, and each pair draws a fresh secret.
 */
final class Agreement {
    private static final int NONCE = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    static final int BYTES = 1 + Position.BYTES + PlanDigest.BYTES + NONCE;

    private final Map<Integer, byte[]> secrets = new HashMap<>();
    private final List<Position> positions = new ArrayList<>();

    private Agreement(Mesh mesh, Plan plan, boolean preparing, Position ours) {
        positions.add(ours);
        for (int peer : mesh.peers()) {
            byte[] nonce = new byte[NONCE];
            RANDOM.nextBytes(nonce);
            secrets.put(peer, nonce);
            ByteBuffer message =
                    ByteBuffer.allocate(BYTES).put((byte) (preparing ? 1 : 0)).put(ours.toBytes());
            online(mesh, peer)
                    .send(message.put(plan.digest().toBytes()).put(nonce).array());
        }
        for (int peer : mesh.peers()) {
            Channel channel = online(mesh, peer);
            ByteBuffer message = ByteBuffer.wrap(channel.receiveBytes(BYTES));
            boolean theyPrepare = message.get() != 0;
            Position theirs = Position.read(message);
            plan.digest().difference(PlanDigest.read(message)).ifPresent(what -> {
                throw channel.reject("runs another program: the " + what
                        + " differ; is it the same source, under the same protocol and profile?");
            });
            if (theyPrepare != preparing || preparing && theirs.run() != ours.run()) {
                throw channel.reject("is out of step: the parties must prepare equally many runs, at the same point");
            }
            positions.add(theirs);
            byte[] secret = requireNonNull(secrets.get(peer));
            for (int i = 0; i < NONCE; i++) {
                secret[i] ^= message.get();
            }
        }
    }

    /** Agrees on a run, for which this party has just spent the setup at a position. */
    static Agreement toRun(Mesh mesh, Plan plan, Position spent) {
        return new Agreement(mesh, plan, false, spent);
    }

    /** Agrees on a new batch of so many runs, whose stamp is at least the given one. */
    static Agreement toPrepare(Mesh mesh, Plan plan, long stamp, int runs) {
        return new Agreement(mesh, plan, true, new Position(stamp, RANDOM.nextLong(), runs));
    }

    static Channel online(Mesh mesh, int peer) {
        return mesh.link(peer).channel("online");
    }

    /** What every party announced, in no particular order. */
    List<Position> positions() {
        return positions;
    }

    /** The first position of the batch that is being prepared. */
    Position batch() {
        return new Position(
                Collections.max(positions).stamp(),
                positions.stream().mapToLong(Position::id).sum(),
                0);
    }

    /** Returns a 16-byte key that the peer derives too, and that differs for every purpose. */
    byte[] key(int peer, String purpose) {
        Hasher hasher = Hashing.sha256().newHasher().putBytes(requireNonNull(secrets.get(peer)));
        return Arrays.copyOf(
                hasher.putString(purpose, StandardCharsets.UTF_8).hash().asBytes(), NONCE);
    }
}
