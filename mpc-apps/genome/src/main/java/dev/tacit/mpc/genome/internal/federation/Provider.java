package dev.tacit.mpc.genome.internal.federation;

import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.engine.Shape;
import dev.tacit.mpc.genome.internal.engine.Tally;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.spi.Channel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The role that shares cohorts with the servers, and learns only the masks that researchers choose to send it. */
public record Provider(Servers servers) {
    /** Adds or replaces a cohort at both servers, or at neither. */
    public Listing upload(String name, Cohort cohort, Assembly assembly, boolean replace) {
        return upload(name, cohort, assembly, replace, UnaryOperator.identity());
    }

    /** Uploads under a salt that is made from a fresh one. */
    public Listing upload(
            String name, Cohort cohort, Assembly assembly, boolean replace, UnaryOperator<String> salting) {
        Engine.Kind kind = servers.look().rules().engine();
        Engine engine = kind.on(servers.kernel());
        Shape fresh = engine.shape(cohort);
        Listing listing = new Listing(
                servers.caller(),
                name,
                new Shape(fresh.patients(), fresh.size(), salting.apply(fresh.salt())),
                List.copyOf(cohort.attributes().keySet()));
        try (Progress progress = new Progress("Uploading", 2L * listing.bytes(engine))) {
            servers.send(new Request.Upload(UUID.randomUUID(), listing, assembly, kind, replace));
            servers.receive(String.class);
            List<Consumer<byte[]>> streams =
                    List.of(bytes -> stream(0, bytes, progress), bytes -> stream(1, bytes, progress));
            engine.share(cohort, listing.shape(), streams);
            for (long[] codes : cohort.attributes().values()) {
                List<byte[]> shares = XorShares.split(
                        codes.length == 0
                                ? new byte[0]
                                : Values.of(Tally.ATTRIBUTE, codes).toBytes(),
                        AesCtr.random(servers.kernel()));
                streams.get(0).accept(shares.get(0));
                streams.get(1).accept(shares.get(1));
            }
            awaitCommit("the upload " + listing.shape().salt());
        }
        return listing;
    }

    /** Removes a cohort from both servers, or from neither. */
    public void remove(String name) {
        servers.send(new Request.Remove(UUID.randomUUID(), name));
        awaitCommit("the cohort");
    }

    /** Returns the masks of which both servers have a share, the oldest first. */
    public List<Mask> masks() {
        servers.send(new Request.Masks(UUID.randomUUID()));
        List<Mask[]> shares = servers.receive(Mask[].class);
        Function<Mask, String> key = mask -> mask.query() + " " + mask.upload() + " " + mask.bits().length;
        Map<String, Mask> second = Stream.of(shares.get(1)).collect(Collectors.toMap(key, mask -> mask, (a, b) -> a));
        List<Mask> masks = new ArrayList<>();
        for (Mask mask : shares.get(0)) {
            Mask other = second.get(key.apply(mask));
            if (other != null) {
                masks.add(new Mask(
                        mask.query(),
                        mask.client(),
                        mask.time(),
                        mask.cohort(),
                        mask.upload(),
                        XorShares.combine(mask.bits(), other.bits())));
            }
        }
        masks.sort(Comparator.comparingLong(Mask::time));
        return masks;
    }

    private void stream(int server, byte[] bytes, Progress progress) {
        for (int at = 0; at < bytes.length; at += Channel.MAX_FRAME) {
            servers.channel(server).send(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + Channel.MAX_FRAME)));
        }
        progress.advance(bytes.length);
    }

    private void awaitCommit(String what) {
        try {
            servers.receive(String.class);
        } catch (PeerException e) {
            throw new PeerException(
                    e.peer(),
                    e.problem() + "; both servers make the change or neither does, so see whether 'genome list' shows "
                            + what,
                    e);
        }
    }
}
