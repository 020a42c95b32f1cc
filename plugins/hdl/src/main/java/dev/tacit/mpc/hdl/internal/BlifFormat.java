package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.hdl.internal.BlifModel.Statement;
import dev.tacit.mpc.spi.CircuitFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The Berkeley Logic Interchange Format. The setting {@code top} names the model, which is otherwise the first. */
public final class BlifFormat implements CircuitFormat {
    private static final Pattern START = Pattern.compile("(?im)^[\\h\\ufeff]*\\.(model|inputs)\\h+[^(\\h]");
    private static final int MAX_NESTING = 100;

    @Override
    public String name() {
        return "blif";
    }

    @Override
    public boolean recognizes(String fileName, String start) {
        return START.matcher(start).find();
    }

    @Override
    public Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException {
        Map<String, BlifModel> models =
                BlifModel.parse(file, new String(SourceFile.read(file, contents), StandardCharsets.UTF_8));
        Design design = new Design(models);
        BlifModel top = design.model(
                file.toString(),
                settings.getOrDefault("top", models.keySet().iterator().next()));
        Map<String, Integer> scope = new HashMap<>();
        design.instantiate(top, scope, 0);
        return Buses.circuit(
                file, design.nets, design.pins(top, ".inputs", scope), design.pins(top, ".outputs", scope));
    }

    /** A model with all its subcircuits copied in. */
    private static final class Design {
        private final Map<String, BlifModel> models;
        private final List<String> names = new ArrayList<>();
        private final Nets nets = new Nets(names::get);
        private int instances;

        Design(Map<String, BlifModel> models) {
            this.models = models;
        }

        BlifModel model(String where, String name) {
            BlifModel model = models.get(name);
            if (model == null) {
                throw name.matches("(?i).*(dff|latch).*")
                        ? SourceFile.stateful(where)
                        : new IllegalArgumentException(
                                where + ": there is no model " + name + ", only " + models.keySet());
            }
            return model;
        }

        List<Buses.Pin> pins(BlifModel model, String keyword, Map<String, Integer> scope) {
            return model.all(keyword)
                    .flatMap(line ->
                            line.fields().stream().map(name -> new Buses.Pin(line.where(), name, net(scope, name))))
                    .toList();
        }

        void instantiate(BlifModel model, Map<String, Integer> scope, int depth) {
            for (Statement line : model.statements()) {
                switch (line.keyword()) {
                    case ".names" -> table(line, scope);
                    case ".conn", ".barbuf" -> {
                        checkArgument(line.fields().size() == 2, "%s: expected two nets", line.where());
                        connect(
                                line,
                                net(scope, line.fields().get(0)),
                                net(scope, line.fields().get(1)));
                    }
                    case ".subckt" -> subcircuit(line, scope, depth + 1);
                    case ".latch", ".mlatch", ".start_kiss" -> throw SourceFile.stateful(line.where());
                    case ".gate", ".search", ".blackbox" ->
                        throw new IllegalArgumentException(line.where() + ": " + line.keyword()
                                + " refers to logic outside the file; write the netlist with .names tables");
                    default ->
                        checkArgument(
                                line.keyword()
                                        .matches("\\.(model|inputs|outputs|clock|attr|param|cname|area|delay"
                                                + "|wire\\w*|(default_|max_)?(max_)?(input|output)_\\w+)"),
                                "%s: %s is no keyword of BLIF",
                                line.where(),
                                line.keyword());
                }
            }
        }

        private void table(Statement line, Map<String, Integer> scope) {
            checkArgument(!line.fields().isEmpty(), "%s: .names needs an output", line.where());
            int[] pins =
                    line.fields().stream().mapToInt(name -> net(scope, name)).toArray();
            int inputs = pins.length - 1;
            Cover cover = Cover.of(line.rows(), inputs);
            nets.drive(line.where(), pins[inputs], Arrays.copyOf(pins, inputs), in -> cover.build(nets, in));
        }

        private void subcircuit(Statement line, Map<String, Integer> scope, int depth) {
            checkArgument(
                    depth <= MAX_NESTING && ++instances <= Nets.MAX_NETS,
                    "%s: a model contains itself, or there are too many subcircuits",
                    line.where());
            checkArgument(!line.fields().isEmpty(), "%s: .subckt needs a model", line.where());
            BlifModel model = model(line.where(), line.fields().get(0));
            Set<String> inputs = portNames(model, ".inputs");
            Set<String> outputs = portNames(model, ".outputs");
            Map<String, Integer> inner = new HashMap<>();
            for (String pair : Iterables.skip(line.fields(), 1)) {
                String port = pair.substring(0, Math.max(0, pair.indexOf('=')));
                checkArgument(
                        inputs.contains(port) || outputs.contains(port),
                        "%s: %s does not connect a port of %s, as PORT=NET",
                        line.where(),
                        pair,
                        model.name());
                int outside = net(scope, pair.substring(port.length() + 1));
                int inside = net(inner, port);
                connect(line, inputs.contains(port) ? outside : inside, inputs.contains(port) ? inside : outside);
            }
            instantiate(model, inner, depth);
        }

        private void connect(Statement line, int from, int to) {
            nets.drive(line.where(), to, new int[] {from}, in -> in[0]);
        }

        private static Set<String> portNames(BlifModel model, String keyword) {
            return model.all(keyword).flatMap(line -> line.fields().stream()).collect(Collectors.toSet());
        }

        private int net(Map<String, Integer> scope, String name) {
            return scope.computeIfAbsent(name, unused -> {
                names.add(name);
                return names.size() - 1;
            });
        }
    }
}
