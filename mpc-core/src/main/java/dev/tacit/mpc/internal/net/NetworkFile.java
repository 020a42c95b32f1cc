package dev.tacit.mpc.internal.net;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.net.HostAndPort;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The format of {@code network.yaml}, version 1. */
public final class NetworkFile {
    private static final int VERSION = 1;

    private NetworkFile() {}

    public static Network read(Path file) throws IOException {
        try {
            // Nodes keep every scalar as typed, so a party may be called 007 or null.
            Optional<Node> root = new Compose(LoadSettings.builder().build()).composeString(SmallText.read(file));
            Map<String, Node> top = fields(root.orElse(null), "the file", "version", "parties");
            String version = text(top, "version", "the file");
            checkArgument(version.equals("" + VERSION), "version %s is not known to this release", version);
            if (!(top.get("parties") instanceof SequenceNode entries)) {
                throw new IllegalArgumentException("the file needs a list under 'parties'");
            }
            List<Peer> peers = new ArrayList<>();
            for (Node entry : entries.getValue()) {
                String where = "entry " + (peers.size() + 1) + " of 'parties'";
                Map<String, Node> party = fields(entry, where, "name", "address", "certificate");
                Peer peer =
                        Peer.read(text(party, "name", where), file.resolveSibling(text(party, "certificate", where)));
                peers.add(party.containsKey("address") ? peer.at(text(party, "address", where)) : peer);
            }
            return Network.of(peers);
        } catch (MarkedYamlEngineException e) {
            String line =
                    e.getProblemMark().map(mark -> ":" + (mark.getLine() + 1)).orElse("");
            throw new IOException(file + line + ": " + e.getProblem(), e);
        } catch (StackOverflowError e) {
            throw new IOException(file + ": is nested too deeply", e);
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    public static void write(Network network, Path file) throws IOException {
        List<Map<String, String>> parties = new ArrayList<>();
        for (Peer peer : network.peers()) {
            Map<String, String> party = new LinkedHashMap<>();
            party.put("name", peer.name());
            peer.address().ifPresent(address -> party.put("address", spell(address)));
            party.put("certificate", peer.name() + ".crt");
            parties.add(party);
        }
        Dump yaml = new Dump(
                DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).build());
        String text = yaml.dumpToString(ImmutableMap.of("version", VERSION, "parties", parties));
        WholeFile.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    static String spell(InetSocketAddress address) {
        return HostAndPort.fromParts(address.getHostString(), address.getPort()).toString();
    }

    private static Map<String, Node> fields(@Nullable Node node, String where, String... names) {
        List<String> known = List.of(names);
        if (!(node instanceof MappingNode map)) {
            throw new IllegalArgumentException(where + " needs the keys " + known);
        }
        Map<String, Node> fields = new HashMap<>();
        for (NodeTuple field : map.getValue()) {
            String key = field.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
            String name = key.toLowerCase(Locale.ROOT);
            checkArgument(known.contains(name), "%s has the key '%s', which is none of %s", where, key, known);
            checkArgument(fields.put(name, field.getValueNode()) == null, "%s has the key '%s' twice", where, name);
        }
        return fields;
    }

    private static String text(Map<String, Node> fields, String name, String where) {
        if (fields.get(name) instanceof ScalarNode scalar && !scalar.getValue().isEmpty()) {
            return scalar.getValue();
        }
        throw new IllegalArgumentException(where + " needs a value for '" + name + "'");
    }
}
