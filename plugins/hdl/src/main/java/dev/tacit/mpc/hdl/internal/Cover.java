package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import dev.tacit.mpc.GateList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The table of a BLIF {@code .names}: an OR of cubes, each with a 0, 1 or - per input.
 *
 * @param inverted whether the cubes say where the output is 0
 */
record Cover(List<String> cubes, boolean inverted) {
    private static final int MAX_TABULATED = 6;

    static Cover of(List<BlifModel.Row> rows, int inputs) {
        List<String> cubes = new ArrayList<>();
        String output = rows.isEmpty() ? "1" : rows.get(0).last();
        for (BlifModel.Row row : rows) {
            String cube = String.join("", row.fields().subList(0, row.fields().size() - 1));
            checkArgument(
                    cube.length() == inputs
                            && CharMatcher.anyOf("01-").matchesAllOf(cube)
                            && row.last().equals(output)
                            && (output.equals("0") || output.equals("1")),
                    "%s: expected %s of 0, 1 and -, then the output, which is 1 in all rows or 0 in all",
                    row.where(),
                    inputs);
            cubes.add(cube);
        }
        return new Cover(cubes, output.equals("0"));
    }

    /** Builds the table as it is written, or as an XOR of products where that takes fewer ANDs. */
    int build(Nets nets, int[] in) {
        if (in.length > 3 && in.length <= MAX_TABULATED) {
            List<String> products = algebraicForm(in.length);
            if (ands(products) < ands(cubes) + cubes.size() - 1) {
                return products.stream()
                        .mapToInt(cube -> product(nets, cube, in))
                        .reduce(inverted ? GateList.TRUE : GateList.FALSE, nets.gates::xor);
            }
        }
        int any = cubes.stream()
                .mapToInt(cube -> product(nets, cube, in))
                .reduce(nets::or)
                .orElse(GateList.FALSE);
        return inverted ? nets.not(any) : any;
    }

    private static int product(Nets nets, String cube, int[] in) {
        return IntStream.range(0, in.length)
                .filter(i -> cube.charAt(i) != '-')
                .map(i -> cube.charAt(i) == '1' ? in[i] : nets.not(in[i]))
                .reduce(GateList.TRUE, nets.gates::and);
    }

    private static long ands(List<String> cubes) {
        return cubes.stream()
                .mapToLong(cube -> Math.max(0, CharMatcher.isNot('-').countIn(cube) - 1))
                .sum();
    }

    /** The Moebius transform of the truth table. */
    private List<String> algebraicForm(int inputs) {
        boolean[] table = new boolean[1 << inputs];
        IntStream.range(0, table.length)
                .forEach(row -> table[row] = cubes.stream()
                        .anyMatch(cube ->
                                IntStream.range(0, inputs).noneMatch(i -> cube.charAt(i) == '1' - (row >> i & 1))));
        for (int bit = 1; bit < table.length; bit *= 2) {
            for (int row = bit; row < table.length; row = row + 1 | bit) {
                table[row] ^= table[row ^ bit];
            }
        }
        return IntStream.range(0, table.length)
                .filter(row -> table[row])
                .mapToObj(row -> IntStream.range(0, inputs)
                        .mapToObj(i -> (row >> i & 1) == 1 ? "1" : "-")
                        .collect(Collectors.joining()))
                .toList();
    }
}
