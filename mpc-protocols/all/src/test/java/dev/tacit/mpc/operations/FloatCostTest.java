package dev.tacit.mpc.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.FixedType;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFixed;
import dev.tacit.mpc.library.SecretFloat;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the AND counts of floats below those of Demmler's thesis, and keeps the table of docs/floats.md current. */
class FloatCostTest {
    private static final List<FloatType> FORMATS =
            List.of(FloatType.BINARY32, new FloatType(9, 32), FloatType.BINARY64);

    /** The thesis's ANDs are those of its tables 4.4 and 4.5 for each format, with 0 where it has none. */
    private record Row(String name, BiFunction<SecretFloat, SecretFloat, SecretInt> function, int... thesis) {
        Cost cost(FloatType type, Program.Goal goal) {
            return Program.build(p -> p.output(
                            "out",
                            function.apply(
                                    SecretFloat.input(p, "a", Party.of(0), type),
                                    SecretFloat.input(p, "b", Party.of(1), type))))
                    .in(Gmw.SHARING)
                    .optimizedFor(goal)
                    .cost(2);
        }
    }

    private static final Row FREE = new Row("", (a, b) -> a.raw().xor(b.raw()));
    private static final List<Row> BASIC = List.of(
            new Row("`add`, `subtract`", (a, b) -> a.add(b).raw(), 1820, 2490, 4303),
            new Row("`multiply`", (a, b) -> a.multiply(b).raw(), 3016, 4757, 11_068),
            new Row("`divide`", (a, b) -> a.divide(b).raw(), 5395, 9937, 22_741),
            new Row("`sqrt`", (a, b) -> a.sqrt().raw(), 2455, 4810, 12_706));
    private static final List<Row> OTHERS = List.of(
            new Row("`square`", (a, b) -> a.square().raw(), 1550, 2681, 6596),
            new Row("`lessThan`", SecretFloat::lessThan, 218, 290, 427),
            new Row("`exp2`", (a, b) -> a.exp2().raw(), 9740, 24_357, 21_431),
            new Row("`log2`", (a, b) -> a.log2().raw(), 10_568, 23_041, 19_789),
            new Row("`sin`", (a, b) -> a.sin().raw(), 5215, 13_378, 0),
            new Row("`cos`", (a, b) -> a.cos().raw(), 5227, 13_343, 0),
            new Row("`exp`", (a, b) -> a.exp().raw(), 0, 0, 0),
            new Row("`ln`", (a, b) -> a.ln().raw(), 0, 0, 0),
            new Row(
                    "`toInteger`, as wide",
                    (a, b) -> a.toInteger(Type.sint(a.raw().type().width())),
                    0,
                    0,
                    0),
            new Row(
                    "`ofInteger`, as wide",
                    (a, b) -> SecretFloat.ofInteger(a.type(), signed(a)).raw(),
                    0,
                    0,
                    0),
            new Row("fixed-point `sin`, 3 whole bits", (a, b) -> fixed(a).sin().raw(), 10_171, 0, 0));

    @ParameterizedTest
    @EnumSource(Program.Goal.class)
    void theBasicOperationsTakeFewerAndsThanInTheThesis(Program.Goal goal) {
        for (Row row : BASIC) {
            for (int i = 0; i < FORMATS.size(); i++) {
                assertThat(row.cost(FORMATS.get(i), goal).bitAnds())
                        .as(row.name)
                        .isBetween(1L, row.thesis[i] - 1L);
            }
        }
    }

    /** With -Dtacit.regenerate it rewrites the table instead. */
    @Test
    void theDocumentedTableIsCurrent() throws IOException {
        StringBuilder table =
                new StringBuilder("\n| Operation | Bits | Size form | Depth form | Thesis |\n|---|--:|--:|--:|--:|\n");
        long idle = FREE.cost(FloatType.BINARY32, Program.Goal.SIZE).rounds();
        for (Row row : Iterables.concat(BASIC, OTHERS)) {
            for (int i = 0; i < FORMATS.size(); i++) {
                Cost small = row.cost(FORMATS.get(i), Program.Goal.SIZE);
                Cost shallow = row.cost(FORMATS.get(i), Program.Goal.DEPTH);
                table.append(String.format(
                        Locale.ROOT,
                        "| %s | %d | %,d / %,d | %,d / %,d | %s |\n",
                        i == 0 ? row.name : "",
                        FORMATS.get(i).raw().width(),
                        small.bitAnds(),
                        small.rounds() - idle,
                        shallow.bitAnds(),
                        shallow.rounds() - idle,
                        row.thesis[i] == 0 ? "" : String.format(Locale.ROOT, "%,d", row.thesis[i])));
            }
        }
        GeneratedTables.check("floats.md", getClass(), table.toString());
    }

    private static SecretInt signed(SecretFloat bits) {
        return bits.raw().to(Type.sint(bits.raw().type().width()));
    }

    private static SecretFixed fixed(SecretFloat bits) {
        int width = bits.raw().type().width();
        return new SecretFixed(FixedType.signed(width, width - 3), signed(bits));
    }
}
