package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.psi.ContactClient;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.UserList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Looks up fresh contacts, about half of them users, at two servers that each answer on one thread. */
public final class ContactsBenchmark implements Benchmark.Scalable {
    private static final int USERS = 1 << 24;
    private static final int CONTACTS = 1024;
    private static final int AT_ONCE = 1 << 12;

    @Override
    public String name() {
        return "contacts";
    }

    @Override
    public String workload() {
        return "lookups of 1,024 contacts among 2^24 users, one thread a server";
    }

    @Override
    public String unit() {
        return "lookup";
    }

    /** The contacts grow, since a list holds no more than eight times these users. */
    @Override
    public Trial start(Options options, int scale) {
        ScratchDirectory scratch = ScratchDirectory.create();
        LocalServers servers = serve(scratch, options);
        ContactClient client = new ContactClient(servers.network(), options);
        LongSupplier sent = () -> client.traffic().sent() + client.traffic().received() + servers.forwardedBytes();
        return new Trial() {
            @Override
            public Sample run() {
                int[] numbers = new Random()
                        .ints(0, 2 * USERS)
                        .distinct()
                        .limit((long) scale * CONTACTS)
                        .toArray();
                Set<String> contacts = phones(Arrays.stream(numbers));
                long before = sent.getAsLong();
                long start = System.nanoTime();
                Set<String> found = client.lookUp(contacts).keySet();
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                checkState(
                        found.equals(phones(Arrays.stream(numbers).filter(number -> number < USERS))),
                        "the benchmark computed a wrong result");
                return new Sample(1, elapsed, sent.getAsLong() - before);
            }

            @Override
            public void close() {
                client.close();
                servers.close();
                scratch.close();
            }
        };
    }

    private static LocalServers serve(ScratchDirectory scratch, Options options) {
        UserList users = new UserList(options.kernel(), ContactForm.TWO, 0);
        for (int first = 0; first < USERS; first += AT_ONCE) {
            users.add(IntStream.range(first, first + AT_ONCE)
                    .mapToObj(ContactsBenchmark::phone)
                    .toList());
        }
        try {
            return new LocalServers(users.write(scratch.path()), new ServerLimits(1, 1, Double.MAX_VALUE), options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Set<String> phones(IntStream numbers) {
        return numbers.mapToObj(ContactsBenchmark::phone).collect(Collectors.toSet());
    }

    private static String phone(int number) {
        return "+999" + number;
    }
}
