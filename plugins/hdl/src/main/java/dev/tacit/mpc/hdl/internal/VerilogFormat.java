package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.spi.CircuitFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Combinational Verilog, through Yosys. The settings are {@code top} for the module, {@code parameter.NAME} for each of
 * its parameters, and {@code yosys} for the program.
 */
public final class VerilogFormat implements CircuitFormat {
    private static final String PARAMETER = "parameter.";
    private static final Pattern FILE_NAME = Pattern.compile("(?is).*\\.s?v(\\.gz|\\.bz2)?");
    private static final Pattern MODULE = Pattern.compile("(?m)^[\\h\\ufeff]*module\\s+\\w+\\s*[#(;]");
    private static final Pattern VALUE =
            Pattern.compile("(?i)-?(\\d[\\d_]*|\\d*'s?[bodh][\\p{XDigit}_]+)|\"[\\p{Print}&&[^\"\\\\]]*\"");

    @Override
    public String name() {
        return "verilog";
    }

    @Override
    public boolean recognizes(String fileName, String start) {
        return FILE_NAME.matcher(fileName).matches() || MODULE.matcher(start).find();
    }

    @Override
    public Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException {
        List<String> overrides = overrides(settings);
        Yosys yosys = new Yosys(settings.getOrDefault("yosys", "yosys"), file, SourceFile.read(file, contents));
        String named = settings.get("top");
        String top = named != null ? named : onlyRoot(file, yosys.modules());
        checkArgument(top.matches("\\p{Graph}+"), "%s: a module's name has no white space, only printable ASCII", file);
        try {
            return new CellNetlist(file, yosys, yosys.synthesize(top, overrides, WordCells.SELECTION)).circuit();
        } catch (Nets.LoopException e) {
            // A word may feed its own higher bits. Only a loop among single gates is a real one.
            return new CellNetlist(file, yosys, yosys.synthesize(top, overrides, "t:$_NOT_")).circuit();
        }
    }

    private static List<String> overrides(Map<String, String> settings) {
        List<String> overrides = new ArrayList<>();
        new TreeMap<>(settings).forEach((key, given) -> {
            if (key.startsWith(PARAMETER)) {
                String name = key.substring(PARAMETER.length());
                String value = given.strip().replaceFirst("^0[xX]", "'h");
                checkArgument(
                        name.matches("[A-Za-z_][\\w$]*") && VALUE.matcher(value).matches(),
                        "parameter %s: expected a plain name, and a value such as 12, -3, 0xff, 8'hff or \"text\"",
                        name);
                overrides.add("." + name + "(" + value + ")");
            }
        });
        return overrides;
    }

    private static String onlyRoot(Path file, JsonNode modules) {
        Set<String> roots = new TreeSet<>();
        modules.properties().forEach(module -> roots.add(module.getKey()));
        for (Map.Entry<String, JsonNode> module : modules.properties()) {
            for (JsonNode cell : module.getValue().path("cells")) {
                if (!cell.path("type").asText().equals(module.getKey())) {
                    roots.remove(cell.path("type").asText());
                }
            }
        }
        checkArgument(!roots.isEmpty(), "%s: has no top module", file);
        checkArgument(roots.size() == 1, "%s: any of %s could be the top module; name one with --top", file, roots);
        return roots.iterator().next();
    }
}
