package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** The threads of a server that wait for each proxy and read its requests, so that none can hold up another. */
final class Reception implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("tacit-proxy-%d")
            .setDaemon(true)
            .build());
    private final Roster roster;
    private final Sequencer sequencer;
    private final RouteServer.Door door;

    Reception(Roster roster, Sequencer sequencer, RouteServer.Door door) {
        this.roster = roster;
        this.sequencer = sequencer;
        this.door = door;
        if (sequencer instanceof Leader leader) {
            start(leader::listen);
        }
        IntStream.range(0, roster.parties().size()).forEach(party -> start(() -> attend(party)));
    }

    @Override
    public void close() {
        threads.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(threads);
    }

    private void start(Runnable task) {
        threads.execute(() -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                sequencer.fail(e);
            }
        });
    }

    private void attend(int party) {
        String name = roster.parties().get(party);
        while (!threads.isShutdown()) {
            try (Link link = door.accept(name)) {
                Channel channel = link.channel(Messages.STREAM);
                try {
                    read(new Visit(party, roster.numbersOf(name), channel, threads));
                } finally {
                    // Or closing would wait for a proxy that has stalled.
                    channel.reject("must connect again");
                }
            } catch (PeerException e) {
                door.absent(name, e);
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    private void read(Visit visit) throws InterruptedException {
        sequencer.opened(visit);
        try {
            while (!threads.isShutdown()) {
                sequencer.received(visit, visit.receive(roster));
            }
        } catch (PeerException e) {
            visit.end(e);
            sequencer.closed(visit);
            visit.awaitRelease();
        }
    }
}
