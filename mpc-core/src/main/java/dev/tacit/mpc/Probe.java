package dev.tacit.mpc;

import dev.tacit.mpc.internal.ProfileFormat;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Measures a session. The first party keeps the time, against each of the others, and tells them what it found. */
final class Probe {
    private static final int PINGS = 2000;
    private static final int CHUNK = 1 << 16;
    private static final long SECOND = 1_000_000_000;
    private static final int LANES = 1024;

    private final Session session;
    private final int parties;
    private final boolean leads;
    private final List<Channel> channels;

    Probe(Session session) {
        this.session = session;
        this.parties = session.network().peers().size();
        this.leads = session.me().index() == 0;
        this.channels = (leads ? IntStream.range(1, parties) : IntStream.of(0))
                .mapToObj(peer -> session.channel(Party.of(peer), "probe"))
                .toList();
    }

    Profile measure() {
        if (!leads) {
            answer(channels.get(0));
        }
        Profile link = share(this::slowestLink);
        Map<String, Double> slowdowns = new HashMap<>();
        Plugins.all(Sharing.class).stream()
                .filter(sharing -> sharing.automatic() && sharing.worksFor(parties))
                .sorted(Comparator.comparing(Sharing::name))
                .forEachOrdered(sharing -> slowdowns.put(sharing.name(), rounded(slowdown(sharing, link))));
        return share(() -> new Profile(link.roundTripMillis(), link.megabitsPerSecond(), slowdowns));
    }

    private Profile share(Supplier<Profile> found) {
        if (leads) {
            Profile profile = found.get();
            channels.forEach(channel -> channel.send(ProfileFormat.encode(profile)));
            return profile;
        }
        try (Buffer text = channels.get(0).receiveAtMost(ProfileFormat.MAX_BYTES)) {
            return ProfileFormat.decode(text.toByteArray(), "profile");
        } catch (IllegalArgumentException e) {
            throw channels.get(0).reject("sent a garbled profile");
        }
    }

    private Profile slowestLink() {
        double roundTrip = 0;
        double bandwidth = Double.MAX_VALUE;
        for (Channel channel : channels) {
            List<Long> pings = new ArrayList<>();
            for (long start = System.nanoTime();
                    pings.size() < 3 || pings.size() < PINGS && System.nanoTime() - start < SECOND / 2; ) {
                pings.add(time(channel, 0));
            }
            Collections.sort(pings);
            long ping = pings.get(pings.size() / 2);
            double best = 0;
            long sending = 0;
            for (int chunks = 1; sending < SECOND / 3; chunks *= 2) {
                sending = time(channel, chunks) - ping;
                best = 8e3 * chunks * CHUNK / sending;
            }
            channel.send(new byte[0]);
            roundTrip = Math.max(roundTrip, ping / 1e6);
            bandwidth = Math.min(bandwidth, best);
        }
        return new Profile(rounded(roundTrip), rounded(bandwidth), Map.of());
    }

    /** Sends so many chunks, then one byte, which the peer answers. */
    private static long time(Channel channel, int chunks) {
        long start = System.nanoTime();
        for (int i = 0; i < chunks; i++) {
            channel.send(Buffer.allocate(CHUNK));
        }
        channel.send(new byte[1]);
        channel.receive(1).close();
        return System.nanoTime() - start;
    }

    private static void answer(Channel channel) {
        for (int length = -1; length != 0; ) {
            try (Buffer message = channel.receiveAtMost(CHUNK)) {
                length = message.length();
            }
            if (length == 1) {
                channel.send(new byte[1]);
            }
        }
    }

    /** Times products of zeros, as many as outweigh the round trips, until the JVM is warm. */
    private double slowdown(Sharing sharing, Profile link) {
        double wanted = Math.max(SECOND / 20.0, 10e6 * link.roundTripMillis());
        long least = nanos(products(sharing, link, 1));
        long each = Math.max(1, (nanos(products(sharing, link, 9)) - least) / 8);
        Program program = products(sharing, link, 1 + (int) Math.max(0, (wanted - least) / each));
        Inputs zeros = session.me().index() < 2
                ? Inputs.of(program.inputs().get(session.me().index()).name(), new long[LANES])
                : Inputs.none();
        long fastest = Long.MAX_VALUE;
        for (long run = 0; run < Math.max(1, SECOND / nanos(program)); run++) {
            Stats stats = session.run(program, zeros).stats();
            fastest = Math.min(fastest, stats.setup().plus(stats.online()).toNanos());
        }
        double waiting = program.cost(parties, session.options()).rounds() * link.roundTripMillis() * 1e6 / 2;
        return Math.max(0.1, Math.min(1e3, (fastest - waiting) / (nanos(program) - waiting)));
    }

    private long nanos(Program program) {
        return program.forecast(parties).total().toNanos();
    }

    private Program products(Sharing sharing, Profile link, int times) {
        Type type = Type.uint(sharing.domain() == Sharing.Domain.RING ? Integer.SIZE : Short.SIZE);
        return Program.build(p -> {
                    SecretInt x = p.input("x", Party.of(0), type, LANES).in(sharing);
                    SecretInt y = p.input("y", Party.of(1), type, LANES).in(sharing);
                    p.output("z", p.repeat(times, x, z -> z.multiply(y)));
                })
                .tunedFor(link, Program.Objective.TOTAL_TIME, session.options());
    }

    private static double rounded(double figure) {
        return BigDecimal.valueOf(figure).round(new MathContext(3)).doubleValue();
    }
}
