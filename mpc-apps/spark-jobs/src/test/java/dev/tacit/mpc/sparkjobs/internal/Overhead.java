package dev.tacit.mpc.sparkjobs.internal;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Submits the bench job to two clusters of one executor each, and prints the first party's figures. */
public final class Overhead {
    private Overhead() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path home = Files.createTempDirectory("tacit-overhead");

        try (Clusters clusters = new Clusters(home)) {
            Process east = clusters.submit("east", 1, "bench", args);
            Process west = clusters.submit("west", 1, "bench", args);
            System.out.print(clusters.output("east", east));
            clusters.output("west", west);
        } finally {
            MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
