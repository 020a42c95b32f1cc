package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Takes one caller's requests on a link, queues them as jobs, and replies. */
final class Reception {
    static final String TOPIC = "genome/1";
    static final String STREAM = "call";

    private static final int MAX_REQUEST = 1 << 18;
    private static final long WORKING_MILLIS = 300;

    private final GenomeServer.Settings settings;
    private final CohortStore store;
    private final Engine engine;
    private final Turns turns;
    private final String caller;
    private final Channel channel;

    Reception(GenomeServer.Settings settings, CohortStore store, Engine engine, Turns turns, Link link) {
        this.settings = settings;
        this.store = store;
        this.engine = engine;
        this.turns = turns;
        this.caller = link.peer().name();
        this.channel = link.channel(STREAM);
    }

    /** Serves the next request, and returns it. */
    Request serve() throws IOException, InterruptedException {
        byte[] message = Json.receive(channel, MAX_REQUEST);
        Request request = Json.parse(channel, message, Request.class);
        String key = caller + " " + Hashing.sha256().hashBytes(message);
        Reply reply;
        try {
            reply = await(
                    request instanceof Request.Upload upload ? receive(key, upload) : turns.submit(key, job(request)));
        } catch (IllegalArgumentException objection) {
            reply = Reply.refused(objection);
        }
        channel.send(Json.bytes(reply));
        return request;
    }

    private Job job(Request request) {
        if (request instanceof Request.Query query) {
            return new QueryJob(settings, store, engine, channel, caller, query);
        }
        if (request instanceof Request.Look) {
            return () -> session -> new Overview(
                    settings.rules(),
                    store.catalog(),
                    settings.clients().contains(caller) ? settings.budget().left(settings.account(caller)) : 0);
        }
        return () -> {
            checkProvider();
            return request instanceof Request.Remove remove
                    ? commit(store.catalog().without(caller, remove.name()))
                    : session -> settings.inbox(caller).read();
        };
    }

    private CompletableFuture<Reply> receive(String key, Request.Upload upload) throws IOException {
        Listing cohort = upload.cohort();
        Rules rules = settings.rules();
        checkProvider();
        checkArgument(cohort.provider().equals(caller), "these servers know this provider as %s", caller);
        checkArgument(
                upload.assembly() == rules.assembly(),
                "the servers' cohorts are on the assembly %s, not %s",
                rules.assembly(),
                upload.assembly());
        checkArgument(
                upload.engine() == rules.engine() && engine.isPadded(cohort.shape()),
                "the cohort is not laid out for the %s engine",
                rules.engine());
        int bytes = cohort.bytes(engine);
        store.stage(cohort, out -> {
            channel.send(Json.bytes(Reply.DONE));
            for (int left = bytes; left > 0; ) {
                byte[] piece = Json.receive(channel, Math.min(left, Channel.MAX_FRAME));
                if (piece.length == 0) {
                    throw channel.reject("sent an empty part of a cohort");
                }
                out.write(piece);
                left -= piece.length;
            }
        });
        return turns.submit(key, () -> commit(store.catalog().with(cohort, upload.replace())))
                .whenComplete((reply, failure) -> store.release(cohort));
    }

    private Job.Action commit(Catalog next) {
        return session -> {
            Replication.commit(session, store, next);
            return "";
        };
    }

    private void checkProvider() {
        checkArgument(settings.providers().contains(caller), "%s is not a provider of these servers", caller);
    }

    private Reply await(CompletableFuture<Reply> reply) throws InterruptedException {
        while (true) {
            try {
                return reply.get(WORKING_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillWorking) {
                channel.send(Json.bytes(Reply.waiting(turns.alone())));
            } catch (ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
