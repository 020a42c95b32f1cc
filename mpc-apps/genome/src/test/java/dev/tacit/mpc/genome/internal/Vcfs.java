package dev.tacit.mpc.genome.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes small VCFs whose samples are s1, s2 and so on. */
public final class Vcfs {
    private Vcfs() {}

    /** A line that does not start with # is CHROM POS REF ALT FILTER FORMAT and the calls, separated by blanks. */
    public static Path write(Path file, int samples, String... lines) throws IOException {
        List<String> text = new ArrayList<>(List.of("##fileformat=VCFv4.3"));
        Stream.of(lines).filter(line -> line.startsWith("#")).forEach(text::add);
        text.add("#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT"
                + IntStream.rangeClosed(1, samples).mapToObj(i -> "\ts" + i).collect(Collectors.joining()));
        Stream.of(lines)
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.replaceFirst("(\\S+ \\S+) (\\S+ \\S+) (\\S+) ", "$1 . $2 high $3 DP=;=;; ")
                        .replace(' ', '\t'))
                .forEach(text::add);
        return Files.write(file, text);
    }

    /** The first so many samples carry 1:100:A:G, on GRCh37. */
    public static Path carriers(Path file, int samples, int carriers) throws IOException {
        return write(
                file,
                samples,
                "##reference=GRCh37",
                "1 100 A G PASS GT" + " 0/1".repeat(carriers) + " 0/0".repeat(samples - carriers));
    }
}
