package dev.tacit.mpc.drills;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.Layout;
import dev.tacit.mpc.pir.Manifest;
import dev.tacit.mpc.pir.PirDatabase;
import dev.tacit.mpc.pir.PirServer;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.UserList;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.testkit.DrilledStore;
import dev.tacit.mpc.testkit.FullDiskDrill;
import dev.tacit.mpc.testkit.KillDrill;
import dev.tacit.mpc.yao.Yao;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the protocols keep on disk, under SIGKILL and on a full disk. */
@Tag("long")
class StoreDrillTest {
    private static final Map<String, Class<? extends DrilledStore>> STORES = Map.of(
            "prepared setup",
            PreparedSetup.class,
            "retrieval database",
            Database.class,
            "files of users",
            Users.class,
            "shares",
            SavedShares.class);

    @TempDir
    Path directory;

    static Set<String> stores() {
        return new TreeSet<>(STORES.keySet());
    }

    @ParameterizedTest
    @MethodSource("stores")
    void killsLoseNothing(String name) throws Exception {
        KillDrill.run(name, STORES.get(name), directory, 6);
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aFullDiskLosesNothing(String name) throws Exception {
        FullDiskDrill.run(name, STORES.get(name), directory, 0, 0, 1, 2, 3, 5, 8, 13, 21, 34);
    }

    /** Each write prepares a run of a program of its own, at both parties. */
    public static final class PreparedSetup implements DrilledStore {
        private Path directory;

        @Override
        public void open(Path directory) {
            this.directory = directory;
        }

        @Override
        public void write(int number) {
            both(session -> session.prepare(program(number), 2));
        }

        /** Uses up one of the two runs the first time, so an unacknowledged write is also seen to do no harm. */
        @Override
        public Collection<Integer> held(int attempted) {
            List<List<Integer>> held = both(session -> IntStream.rangeClosed(1, attempted)
                    .boxed()
                    .filter(number -> {
                        Program program = program(number);
                        int prepared = session.preparedRuns(program);
                        Channel other =
                                session.channel(Party.of(1 - session.me().index()), "prepared");
                        other.send(new byte[] {(byte) prepared});
                        int theirs = other.receiveBytes(1)[0];
                        if (prepared != 1 || theirs != 1) {
                            assertThat(session.run(
                                                    program,
                                                    Inputs.of("x" + session.me().index(), 6))
                                            .getLong("y"))
                                    .isEqualTo(36 + number);
                        }
                        return prepared > 0 && theirs > 0;
                    })
                    .toList());
            return held.get(0);
        }

        @Override
        public boolean replaces() {
            return false;
        }

        @Override
        public void close() {}

        private static Program program(int number) {
            Type word = Type.uint(16);
            return Program.build(p -> p.output(
                            "y",
                            p.input("x0", Party.of(0), word)
                                    .multiply(p.input("x1", Party.of(1), word))
                                    .add(p.constant(word, number))))
                    .in(Yao.SHARING);
        }

        private <T> List<T> both(Function<Session, T> role) {
            List<Identity> identities = List.of(identity(directory, "party0"), identity(directory, "party1"));
            List<Peer> peers =
                    Lists.transform(identities, identity -> Peer.of(identity.toString(), identity.certificate()));
            IntFunction<Options> options = me -> Options.defaults().withSetupDirectory(directory.resolve("setup" + me));
            try (Listener listener = Listener.bind(Drilled.ANY_PORT, identities.get(0), peers, options.apply(0))) {
                Network network = Network.of(List.of(peers.get(0).at(listener.address()), peers.get(1)));
                return Loopback.runRoles(Stream.of(0, 1)
                        .<Supplier<T>>map(me -> () -> {
                            try (Session session = me == 0
                                    ? listener.join(network)
                                    : Session.open(network, identities.get(1), options.apply(1))) {
                                return role.apply(session);
                            }
                        })
                        .toList());
            }
        }

        private static Identity identity(Path directory, String name) {
            Path key = directory.resolve(name + ".key");
            Path certificate = directory.resolve(name + ".crt");
            try {
                if (!Files.exists(key)) {
                    Identity.generate(name).write(key, certificate);
                }
                return Identity.read(key, Peer.read(name, certificate).certificate());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Each write builds a new version in the directory of two servers. */
    public static final class Database implements DrilledStore {
        private Path directory;

        @Override
        public void open(Path directory) {
            this.directory = directory;
        }

        @Override
        public void write(int number) throws IOException {
            Path source = Files.writeString(directory.resolve("source"), (number + " ").repeat(5000));
            PirDatabase.build(
                    Map.of("version" + number, source),
                    new Layout(2, 2, 4096),
                    Drilled.IDENTITIES.get(0),
                    directory.resolve("database"),
                    bytes -> {});
        }

        /** A server checks every block against the manifest before it starts. */
        @Override
        public Collection<Integer> held(int attempted) throws IOException {
            Path manifest = directory.resolve("database").resolve(Manifest.FILE_NAME);
            if (!Files.exists(manifest)) {
                return List.of();
            }
            new PirServer(
                            new PirServer.Settings(manifest.getParent(), 0, false, PirServer.DEFAULT_LIMITS),
                            Drilled.ANY_PORT,
                            Drilled.IDENTITIES.get(0),
                            Options.defaults())
                    .close();
            return Manifest.read(manifest).files().keySet().stream()
                    .map(name -> Integer.valueOf(name.substring(7)))
                    .toList();
        }

        @Override
        public boolean replaces() {
            return true;
        }

        @Override
        public void close() {}
    }

    /** Each write adds a user to the newest whole version of contact discovery's files. */
    public static final class Users implements DrilledStore {
        private Path directory;

        @Override
        public void open(Path directory) {
            this.directory = directory;
        }

        @Override
        public void write(int number) throws IOException {
            UserList users = newest();
            users.add(List.of("user" + number));
            Path version = directory.resolve("%06d".formatted(number));
            try {
                users.write(version);
            } catch (IOException e) {
                // So that the same command can be given again.
                UserList.checkUnused(version);
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Collection<Integer> held(int attempted) throws IOException {
            UserList users = newest();
            return IntStream.rangeClosed(1, attempted)
                    .filter(number -> users.remove(List.of("user" + number)) == 1)
                    .boxed()
                    .toList();
        }

        @Override
        public boolean replaces() {
            return false;
        }

        @Override
        public boolean isRefusal(Exception failure) {
            return failure instanceof UncheckedIOException;
        }

        @Override
        public void close() {}

        private UserList newest() throws IOException {
            Optional<Path> version = Stream.of(directory.toFile().listFiles())
                    .map(File::toPath)
                    .filter(each -> Files.exists(each.resolve("server2.users")))
                    .max(Comparator.naturalOrder());
            return version.isPresent()
                    ? UserList.read(Kernel.fastest(), version.get())
                    : new UserList(Kernel.fastest(), ContactForm.TWO, 0);
        }
    }

    /** Each write replaces a file of shares, by the routine that writes keys, profiles, circuits and CSV too. */
    public static final class SavedShares implements DrilledStore {
        private Path file;

        @Override
        public void open(Path directory) {
            file = directory.resolve("shares");
        }

        @Override
        public void write(int number) throws IOException {
            new Shares(
                            Shares.Form.XOR,
                            Party.of(0),
                            2,
                            Values.of(
                                    Type.uint(32),
                                    LongStream.generate(() -> number)
                                            .limit(20_000)
                                            .toArray()))
                    .write(file);
        }

        @Override
        public Collection<Integer> held(int attempted) throws IOException {
            return Files.exists(file)
                    ? Shares.read(file).values().toList().stream()
                            .map(BigInteger::intValue)
                            .distinct()
                            .toList()
                    : List.of();
        }

        @Override
        public boolean replaces() {
            return true;
        }

        @Override
        public void close() {}
    }
}
