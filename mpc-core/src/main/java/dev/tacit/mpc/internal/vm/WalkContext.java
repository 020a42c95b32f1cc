package dev.tacit.mpc.internal.vm;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.internal.Parallel;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.CorrelatedOts;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** What one sharing is lent for one walk over a plan. */
final class WalkContext implements Context, AutoCloseable {
    private final Mesh mesh;
    private final Agreement agreement;
    private final String sharing;
    private final String walk;
    private final int wireBytes;
    private final Buffer shares;
    private Buffer wires = Buffer.EMPTY;
    private @Nullable AesCtr random;

    /** The name of the walk keeps its keys apart from those of other walks under one agreement. */
    WalkContext(Mesh mesh, Agreement agreement, Plan plan, int arena, String walk, Buffer shares) {
        this.mesh = mesh;
        this.agreement = agreement;
        this.sharing = plan.sharings().get(arena).name();
        this.walk = walk;
        this.wireBytes = plan.arenaBytes(arena);
        this.shares = shares;
    }

    @Override
    public Options options() {
        return mesh.options();
    }

    @Override
    public int me() {
        return mesh.me();
    }

    @Override
    public int parties() {
        return mesh.parties();
    }

    @Override
    public Buffer wires() {
        if (wires.length() == 0) {
            wires = Buffer.allocateDirty(wireBytes);
        }
        return wires;
    }

    @Override
    public Buffer shares() {
        return shares;
    }

    @Override
    public AesCtr random() {
        if (random == null) {
            random = AesCtr.random(options().kernel());
        }
        return random;
    }

    @Override
    public byte[] commonKey(int peer, String purpose) {
        return agreement.key(peer, walk + "/" + sharing + "/" + purpose);
    }

    @Override
    public Channel channel(int peer, String name) {
        return mesh.link(peer).channel("setup/" + sharing + "/" + name);
    }

    @Override
    public CorrelatedOts ots(int peer) {
        return mesh.ots(peer);
    }

    @Override
    public void forEachPeer(boolean parallel, IntConsumer action) {
        if (!parallel || parties() == 2) {
            mesh.peers().forEach(action::accept);
            return;
        }
        Parallel.all(mesh.peers().stream()
                .<Runnable>map(peer -> () -> action.accept(peer))
                .toList());
    }

    @Override
    public int cores() {
        return Mesh.coresEach();
    }

    @Override
    public void sideBySide(Runnable first, Runnable second) {
        Parallel.all(List.of(first, second));
    }

    @Override
    public void close() {
        wires.close();
    }
}
