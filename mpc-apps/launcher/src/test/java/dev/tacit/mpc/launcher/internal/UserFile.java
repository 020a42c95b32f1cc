package dev.tacit.mpc.launcher.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A kind of file that people save or type, with a sample and a command that reads it.
 *
 * @param name the sample's file name, by which the commands of other kinds may use it
 * @param caseCounts whether its language tells letter cases apart
 */
record UserFile(String name, boolean caseCounts, String command, String sample) {
    private static final String CIRCUIT = "run --app circuit --protocol plain --file ";
    private static final String BITS = " --input in0=1 --input in1=1";
    private static final String SIXPACK = "run --app sixpack --bgpdump routes.txt --out OUT";
    private static final String BGP = "run --app bgp --topology as-rel.txt --dest 4 --max-hops 4 --out OUT";
    static final String GENOME =
            "run --app genome --engine scan --assembly GRCh37 --threshold 0 --vcf cohort.vcf --variant 1:4:T:G";
    private static final String CONTACTS = "run --app contacts --region DE --server-set users.txt --client-set ";
    private static final String BIOMETRIC = "run --app biometric --database points.csv --sample point.csv";
    private static final String P2P = "run --app marketplace --problem p2p --provider peers.csv --customer wanted.csv";

    /** Parts of results that differ from run to run. */
    private static final Set<String> VARYING = Set.of("version", "batches", "selections", "exported", "denied");

    static final List<UserFile> ALL = List.of(
            of("bristol.txt", CIRCUIT + "bristol.txt" + BITS, "1 3\n2 1 1\n1 1\n2 1 0 1 2 AND\n"),
            of("and.aby", CIRCUIT + "and.aby" + BITS, "S 0\nC 1\nA 0 1 2\nO 2\n"),
            of(
                    "and.shdl",
                    CIRCUIT + "and.shdl --input in0=3",
                    "0 input\n1 input\n2 output gate arity 2 table [0 0 0 1] inputs [0 1]\n"),
            of(
                    "choi.txt",
                    CIRCUIT + "choi.txt" + BITS,
                    "n 2\nd 5 4 0\ni 0 2 2\ni 1 3 3\no 0 4 4\no 1 4 4\ng 4 1 2 3 0\n"),
            of(
                    "saved.tacit",
                    CIRCUIT + "saved.tacit --input _0=1 --input _1=1",
                    "tacit-circuit 1\nparties 2\ninput uint1 0 _0\ninput uint1 1 _1\noutput uint1 - _2\ngates\n1 3\n2 1 1\n1 1\n2 1 0 1 2 AND\n"),
            of(
                    "and.blif",
                    CIRCUIT + "and.blif --input _0=1 --input _1=1",
                    ".model m\n.inputs _0 _1\n.outputs y\n.names _0 _1 y\n11 1\n.end\n"),
            of(
                    "and.aag",
                    CIRCUIT + "and.aag --input _0=1 --input _1=1",
                    "aag 3 2 0 1 1\n2\n4\n6\n6 2 4\ni0 _0\ni1 _1\nc\nan AND\n"),
            new UserFile(
                    "and.v",
                    true,
                    CIRCUIT + "and.v" + BITS,
                    "module m(input in0, input in1, output y);\nassign y = in0 & in1;\nendmodule\n"),
            new UserFile(
                    "sum.c",
                    true,
                    CIRCUIT + "sum.c --input INPUT_A=2 --input INPUT_B=3",
                    "#define K 7\nint mpc_main(int INPUT_A, int INPUT_B) {\nreturn K * INPUT_A + INPUT_B; }\n"),
            of("inputs.json", CIRCUIT + "bristol.txt --inputs inputs.json", "{\"in0\": 1,\n\"in1\": \"0x1\"}\n"),
            of("secret.txt", "run --app pfe --file secret.txt" + BITS, "1 3\n2 1 1\n1 1\n2 1 0 1 2 AND\n"),
            of(
                    "values.json",
                    "run --app pfe --file bristol.txt --inputs values.json",
                    "{\"in0\": 1,\n\"in1\": \"0x1\"}\n"),
            of(
                    "link.profile",
                    "compile bristol.txt --profile link.profile",
                    "tacit-profile = 1\nround-trip-millis = 50\nmegabits-per-second = 1e2\n"),
            of("peers.csv", P2P, "resource,bandwidth\nnorth,5\nsouth,9\neast,70\n"),
            of("wanted.csv", P2P, "resource\nnorth\nsouth\n"),
            of(
                    "offers.csv",
                    "run --app marketplace --problem cheapest --provider offers.csv --min-quality 2 --budget 50",
                    "resource,quality,price\na,1,1\nb,2.5,19.99\nc,3,20\n"),
            of("points.csv", BIOMETRIC, "x,y\n1,2\n7,9\n"),
            of("point.csv", BIOMETRIC, "x,y\n6,6\n"),
            new UserFile("set.txt", true, "run --app psi --set set.txt --set set.txt", "apple\npear\n"),
            of(
                    "points-of-a-function.csv",
                    "run --app mpfss --domain 20 --values points-of-a-function.csv",
                    "index,value\n17,0x2a\n3,9\n"),
            of(
                    "places.csv",
                    "run --app proximity --metric ecef --a-file places.csv --b=50.0,8.0 --within 1000",
                    "lat,lon\n50.0001,8.0\n51.5,8.0\n"),
            of("users.txt", CONTACTS + "book.csv", "+4915112345678\nann@example.org\n"),
            of("book.csv", CONTACTS + "book.csv", "name,phone,email\nann,,ann@example.org\nbob,0151 12345678,\n"),
            of(
                    "book.vcf",
                    CONTACTS + "book.vcf",
                    "BEGIN:VCARD\nVERSION:3.0\nTEL;TYPE=cell:0151 12345678\nEMAIL:ann@example.org\nEND:VCARD\n"),
            of("routes.txt", SIXPACK, """
                    BGP4MP|1|A|192.0.2.1|64501|10.0.0.0/8|64501 7|IGP|192.0.2.1|0|0|0:64503|NAG||
                    BGP4MP|2|A|192.0.2.2|64502|10.0.0.0/8|64502 7|IGP|192.0.2.2|0|0||NAG||
                    BGP4MP|3|A|2001:db8::a|64504|2001:db8:f::/48|64504|IGP|2001:db8::a|0|0|no-export|NAG||
                    """),
            of(
                    "members.csv",
                    SIXPACK + " --members members.csv",
                    "member,asn\n192.0.2.1,AS64501\n192.0.2.2,64502\n192.0.2.3,64503\n2001:db8::a,64504\n"),
            of("ixf.json", SIXPACK + " --members ixf.json", """
                    {"member_list": [
                    {"asnum": 64501, "connection_list": [{"vlan_list": [{"ipv4": {"address": "192.0.2.1"}}]}]},
                    {"asnum": 64504, "connection_list": [{"vlan_list": [{"ipv6": {"address": "2001:db8::a"}}]}]}]}
                    """),
            of("rankings.csv", SIXPACK + " --rankings rankings.csv", "member,from,rank\n2001:db8::a,192.0.2.1,2\n"),
            of("reference.fa", GENOME + " --reference reference.fa", ">chr1 the first\nACG\nTAC\nG\n"),
            of("ports.csv", SIXPACK + " --port-preferences ports.csv", "member,preference\n192.0.2.2,9\n"),
            of("as-rel.txt", BGP, "# source\n1|2|-1|bgp\n1|3|-1|bgp\n2|4|-1|bgp\n3|4|-1|mlp\n"),
            of(
                    "preferences.csv",
                    BGP + " --algorithm preferences --preferences preferences.csv",
                    "asn,neighbour,preference\nAS1,3,15\n"),
            of(
                    "exports.csv",
                    BGP + " --algorithm preferences --exports exports.csv",
                    "asn,from,to,export\n4,self,2,no\n"),
            of("region.csv", BGP + " --registry region.csv --country DE", "asn,country\n1,DE\n2,FR\n3,DE\n4,DE\n"),
            of(
                    "delegated.txt",
                    BGP + " --registry delegated.txt --country DE",
                    "ripencc|DE|asn|1|1|20000101|allocated\nripencc|DE|asn|3|2|20000101|assigned\n"),
            of("cohort.vcf", GENOME + " --pass-only --min-gq 20", """
                    ##fileformat=VCFv4.3
                    ##contig=<ID=chr1,length=249250621>
                    #CHROM POS ID REF ALT QUAL FILTER INFO FORMAT s1 s2 s3
                    chr1 4 . T G . PASS . GT:GQ 0/1:30 1|1:40 0/1:5
                    """.replace(' ', '\t')),
            of(
                    "attributes.csv",
                    GENOME + " --attributes attributes.csv --where age>=40 --where sex=f",
                    "sample,age,sex\ns1,50,f\ns2,30,f\ns3,60,m\n"));

    /** A command's exit status, and its result with the file that it wrote, or else its error. */
    record Outcome(int status, String text) {}

    private static UserFile of(String name, String command, String sample) {
        return new UserFile(name, false, command, sample);
    }

    static void writeSamples(Path directory) throws IOException {
        for (UserFile file : ALL) {
            Files.writeString(directory.resolve(file.name), file.sample);
        }
    }

    /** Runs a command on the files of a directory. */
    static Outcome run(String command, Path directory) throws IOException {
        Path written = directory.resolve("OUT");
        Files.deleteIfExists(written);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Main(new PrintWriter(out), new PrintWriter(err))
                .execute(Stream.of((command + " --json").split(" "))
                        .map(word -> word.equals("OUT") || Files.isRegularFile(directory.resolve(word))
                                ? directory.resolve(word).toString()
                                : word)
                        .toArray(String[]::new));
        return new Outcome(
                status,
                status != 0
                        ? err.toString()
                        : new ObjectMapper()
                                        .readTree(out.toString())
                                        .withObject("/result")
                                        .remove(VARYING)
                                + (Files.exists(written) ? Files.readString(written) : ""));
    }

    @Override
    public String toString() {
        return name;
    }
}
