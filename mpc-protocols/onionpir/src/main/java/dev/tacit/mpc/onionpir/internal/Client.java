package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.spi.Messaging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One user's {@link Mailbox}. The user's actions only change the account; the chores that follow from it do the talking. */
public final class Client implements Mailbox {
    private static final int MAX_CONTACTS = 500;
    private static final int WORKERS = 16;

    private final Messaging.Settings settings;
    private final Clock clock;
    private final FileChannel lock;
    private final Account account;
    private final Errands errands;
    private final Courier courier;
    private final Agenda agenda;
    private final ScheduledExecutorService workers = Executors.newScheduledThreadPool(
            WORKERS,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("tacit-onionpir-%d")
                    .build());

    // Apart from the workers, whose backlog would look like a sleep.
    private final ScheduledExecutorService ticks = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("tacit-onionpir-tick")
            .build());

    private Instant lastTick = Instant.EPOCH;

    /** Opens the account. Nothing happens by itself until {@link #startWorking}. */
    public Client(Messaging.Settings settings, Clock clock) throws IOException {
        checkArgument(
                settings.servers().peers().size() >= 3,
                "the network file must list the control server and then at least two mirrors");
        this.settings = settings;
        this.clock = clock;
        this.lock = PrivateDirectory.lock(settings.directory());
        try {
            this.account = new Account(settings.directory().resolve("account"));
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
        this.errands = new Errands(settings, account, clock);
        this.courier = new Courier(settings, account, clock);
        this.agenda = new Agenda(settings.pollInterval());
    }

    /** Returns the chores whose moment has come, each of which must then be run. */
    public List<Runnable> dueChores() {
        return account.read(() -> {
            Instant now = clock.instant();
            if (Duration.between(lastTick, now)
                            .abs()
                            .compareTo(settings.pollInterval().multipliedBy(2))
                    > 0) {
                agenda.wake();
                courier.wake();
            }
            lastTick = now;
            return account.isRegistered()
                    ? agenda.take(
                            Stream.concat(errands.chores(now).stream(), courier.chores(now).stream())
                                    .toList(),
                            now)
                    : List.of();
        });
    }

    /** Chores that fall into one tick start at random moments of the next, or the ticks would mark them as one client's. */
    @SuppressWarnings("FutureReturnValueIgnored") // The agenda keeps the chores' failures.
    void startWorking() {
        long tick = Math.max(1, settings.pollInterval().toMillis() / 8);
        ticks.scheduleAtFixedRate(
                () -> dueChores()
                        .forEach(chore -> workers.schedule(chore, Crypto.RANDOM.nextLong(tick), TimeUnit.MILLISECONDS)),
                0,
                tick,
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void register(String typed) {
        String address = Address.of(typed);
        checkArgument(
                account.read(() -> !account.isRegistered()
                        || account.stage == Stage.KEY_SWAPPED && address.equals(account.address)),
                "this account is registered already");
        errands.call(Wire.REGISTER, List.of(Wire.bytes(address)));
        account.update(() -> {
            account.address = address;
            account.stage = Stage.AWAITING_CODE;
        });
    }

    @Override
    public void confirm(String code) {
        errands.call(Wire.CONFIRM, account.read(() -> {
            checkArgument(account.stage == Stage.AWAITING_CODE, "no code has been asked for");
            return List.of(
                    Wire.bytes(account.address),
                    Wire.bytes(CharMatcher.inRange('0', '9').retainFrom(code)),
                    Crypto.publicKey(account.secret),
                    account.password);
        }));
        account.update(() -> {
            account.stage = Stage.REGISTERED;
            account.registered = clock.instant();
        });
    }

    @Override
    public void add(String typed) {
        String address = Address.of(typed);
        account.update(() -> {
            checkArgument(account.isRegistered(), "register first");
            checkArgument(!address.equals(account.address), "that is your own address");
            checkArgument(account.contacts.size() < MAX_CONTACTS, "there may be at most %s contacts", MAX_CONTACTS);
            account.declined.remove(address);
            // Who has asked is looking for an answer already, and needs no invitation.
            Instant invitation =
                    account.requests.remove(address) ? Courier.afterInvitation(clock.instant()) : Instant.EPOCH;
            account.contacts.putIfAbsent(address, new Contact(address, invitation));
        });
    }

    @Override
    public void decline(String typed) {
        String address = Address.of(typed);
        account.update(() -> {
            checkArgument(account.requests.remove(address), "there is no request from that address");
            account.declined.add(address);
        });
    }

    @Override
    public void trust(String address) {
        account.update(() -> {
            account.contact(address).trust(account.secret, clock.instant());
            account.contact(address).nextInvitation = Instant.EPOCH;
        });
    }

    @Override
    public void send(String address, String text) {
        checkArgument(!text.isBlank(), "the message is empty");
        checkArgument(
                Wire.bytes(text).length <= Letter.MAX_TEXT_BYTES,
                "a message has at most %s bytes; send this one in parts",
                Letter.MAX_TEXT_BYTES);
        account.update(() -> account.contact(address).send(text, clock.instant()));
    }

    @Override
    public View view() {
        return account.read(() -> new View(
                account.stage,
                account.address,
                HexFormat.of().formatHex(Crypto.publicKey(account.secret)),
                List.copyOf(account.requests),
                account.contacts.values().stream().map(Contact::view).toList(),
                account.tokenKeyChanged
                        ? List.of(
                                "the server has changed its key for tokens, by which it could recognise your letters, so none are sent; if it was installed anew, start with a new directory")
                        : agenda.problems()));
    }

    /** Writes nothing, so being killed is no different. */
    @Override
    public void close() {
        for (ExecutorService threads : List.of(ticks, workers)) {
            threads.shutdownNow();
            Uninterruptibles.awaitTerminationUninterruptibly(threads);
        }
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
