package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Two organisations on loopback, each of which submits the built jar to a Spark cluster of its own. */
final class Clusters implements AutoCloseable {
    static final List<String> PARTIES = List.of("east", "west");
    static final Path ROOT = Path.of(System.getProperty("tacit.root"));

    /** What the jar brings itself, and so must not find beside Spark. */
    private static final Pattern OURS =
            Pattern.compile("(tacit|bc(prov|pkix|util)|picocli|htsjdk|jna|snakeyaml-engine|commons-csv)-.*");

    private final Path home;
    private final List<String> jvmOptions;
    private final List<Process> started = new ArrayList<>();

    /** Makes keys, and a Spark installation of the jars on this class path. */
    Clusters(Path home, String... jvmOptions) throws IOException {
        this.home = home;
        this.jvmOptions = List.of(jvmOptions);
        Path jars = Files.createDirectories(home.resolve("spark/jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path jar = Path.of(entry);
            if (entry.endsWith(".jar")
                    && !OURS.matcher(jar.getFileName().toString()).matches()) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
        List<Peer> peers = new ArrayList<>();
        for (String party : PARTIES) {
            Identity identity = Identity.generate(party);
            identity.write(home.resolve(party + ".key"), home.resolve(party + ".crt"));
            peers.add(Peer.of(party, identity.certificate()));
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            peers.set(0, peers.get(0).at("127.0.0.1:" + free.getLocalPort()));
        }
        Network.of(peers).write(home.resolve("network.yaml"));
    }

    /** Starts a party's driver, with a master and workers that run so many executors, each a JVM with one slot. */
    Process submit(String party, int executors, String job, String... arguments) throws IOException {
        Path sparkHome = Files.createDirectories(home.resolve(party + "/spark"));
        if (Files.notExists(sparkHome.resolve("jars"))) {
            Files.createSymbolicLink(sparkHome.resolve("jars"), home.resolve("spark/jars"));
        }
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(jvmOptions);
        command.addAll(List.of(org.apache.spark.launcher.JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(
                List.of("-Xmx1g", "-cp", sparkHome.resolve("jars") + "/*", "org.apache.spark.deploy.SparkSubmit"));
        command.addAll(List.of("--master", "local-cluster[" + executors + ",1,1024]"));
        for (String setting : List.of(
                "spark.driver.host=127.0.0.1",
                "spark.driver.bindAddress=127.0.0.1",
                "spark.ui.enabled=false",
                "spark.master.rest.enabled=false",
                "spark.eventLog.enabled=true",
                "spark.eventLog.compress=false",
                "spark.eventLog.dir=" + sparkHome,
                "spark.local.dir=" + home.resolve(party + "/local"),
                "spark.executor.extraJavaOptions=" + String.join(" ", jvmOptions))) {
            command.addAll(List.of("--conf", setting));
        }
        command.addAll(List.of(ROOT.resolve("spark-jobs.jar").toString(), job, "--network", "network.yaml"));
        command.addAll(List.of("--party", party, "--scratch", scratch(party).toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(home.resolve(party + "/stdout").toFile())
                .redirectError(home.resolve(party + "/stderr").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", sparkHome.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "127.0.0.1",
                        "JAVA_HOME", System.getProperty("java.home")));
        Process driver = builder.start();
        started.add(driver);
        return driver;
    }

    Path scratch(String party) {
        return home.resolve(party + "/scratch");
    }

    /** Waits for a driver to succeed, and returns what it printed. */
    String output(String party, Process driver) throws IOException, InterruptedException {
        checkState(driver.waitFor() == 0, "%s failed: %s", party, Files.readString(home.resolve(party + "/stderr")));
        return Files.readString(home.resolve(party + "/stdout"));
    }

    /** Returns all that a party's driver and executors logged, with Spark's event log. */
    String logs(String party) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(home.resolve(party))) {
            for (Path file : files.filter(path -> path.getFileName().toString().matches("std(out|err)|events_.*"))
                    .toList()) {
                all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }

    @Override
    public void close() {
        for (Process driver : started) {
            List<ProcessHandle> executors = driver.descendants().toList();
            driver.destroyForcibly().onExit().join();
            executors.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
