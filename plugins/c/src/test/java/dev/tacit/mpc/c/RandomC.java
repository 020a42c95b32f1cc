package dev.tacit.mpc.c;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a random program whose every result gcc -fwrapv defines. */
final class RandomC {
    private static final List<String> TYPES =
            List.of("int8_t", "uint8_t", "int16_t", "uint16_t", "int", "unsigned", "int64_t", "uint64_t");
    private static final List<String> OPERATORS =
            List.of("+", "-", "*", "&", "|", "^", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "+", "-");

    private final Random random;
    private int loops;
    private int functions;

    RandomC(long seed) {
        random = new Random(seed);
    }

    String program() {
        StringBuilder text = new StringBuilder("#include <stdint.h>\n#include <string.h>\ntypedef struct { ");
        IntStream.range(0, 4).forEach(i -> text.append(pick(TYPES) + " s" + i + "; "));
        text.append(pick(TYPES) + " v[8]; " + pick(TYPES) + " m[2][4]; } T;\nint calls;\n");
        for (; functions < 3; functions++) {
            text.append("static %s f%d(T *a, T *b, %s x) {\ncalls++;\n%sreturn %s;\n}\n"
                    .formatted(pick(TYPES), functions, pick(TYPES), block(2), expression(2)));
        }
        return text + "typedef struct { T a, b; long x; } R;\nR mpc_main(T INPUT_A, T INPUT_B) {\ncalls = 0;\n"
                + "long x = f2(&INPUT_A, &INPUT_B, 3);\nx ^= f1(&INPUT_B, &INPUT_A, x);\nx += f0(&INPUT_A, &INPUT_B, x);\n"
                + "return (R) {INPUT_A, INPUT_B, x + calls};\n}\n";
    }

    private String block(int depth) {
        return Stream.generate(() -> statement(depth))
                .limit(2 + random.nextInt(3))
                .collect(Collectors.joining());
    }

    private String statement(int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : 12)) {
            case 0, 1, 2 -> place(1) + pick(List.of(" = ", " += ", " -= ", " ^= ", " *= ")) + expression(2) + ";\n";
            case 3 ->
                "if (" + expression(1) + ") "
                        + (loops > 0 ? pick(List.of("break", "continue", "return x")) : "return " + expression(1))
                        + ";\n";
            case 4 ->
                "memmove((char *) a->v + %d, (char *) b->m + %d, %d);\n"
                        .formatted(random.nextInt(4), random.nextInt(4), random.nextInt(5));
            case 5 ->
                functions == 0 || loops > 0
                        ? place(1) + "++;\n"
                        : "x = f" + random.nextInt(functions) + "(b, a, " + expression(1) + ");\n";
            case 6, 7 ->
                "if (" + expression(2) + ") {\n" + block(depth - 1) + "} else {\n"
                        + (random.nextBoolean() ? block(depth - 1) : "") + "}\n";
            case 8 ->
                "switch (" + expression(1) + " & 3) {\ncase 0: " + statement(0) + "case 1: " + statement(0)
                        + "break;\ndefault: " + statement(0) + "case 3: " + statement(0) + "}\n";
            case 9 ->
                "{ T *p = " + expression(1) + " ? a : b; p->s" + random.nextInt(4) + " = *(p->v + (" + expression(1)
                        + " & 7)); }\n";
            default -> {
                String counter = "i" + loops++;
                String body = block(depth - 1);
                loops--;
                yield "for (int %1$s = 0; %1$s < %2$d%3$s; %1$s++) {\n%4$s}\n"
                        .formatted(
                                counter,
                                1 + random.nextInt(8),
                                random.nextInt(4) == 0 ? " && " + expression(1) : "",
                                body);
            }
        };
    }

    private String place(int depth) {
        String owner = pick(List.of("a->", "b->"));
        return switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0 -> owner + "s" + random.nextInt(4);
            case 1 -> owner + "v[" + (loops > 0 ? "i" + random.nextInt(loops) : random.nextInt(8)) + "]";
            case 2 -> "x";
            case 3 -> owner + "v[" + expression(0) + " & 7]";
            default -> owner + "m[" + expression(0) + " & 1][" + expression(0) + " & 3]";
        };
    }

    private String expression(int depth) {
        if (depth == 0) {
            return random.nextInt(4) > 0
                    ? place(0)
                    : pick(List.of("0", "1", "(-1)", "7", "255", "300u", "0x80000000", "5000000000"));
        }
        String a = expression(depth - 1);
        String b = expression(depth - 1);
        return "("
                + switch (random.nextInt(12)) {
                    case 0 -> "(" + pick(TYPES) + ") " + a;
                    case 1 -> pick(List.of("-", "~", "!")) + a;
                    case 2 -> place(1) + " ? " + a + " : " + b;
                    case 3 -> a + pick(List.of(" < ", " >= ")) + b + " ? " + a + " : " + b;
                    case 4 -> a + pick(List.of(" << (", " >> (")) + b + " & 31)";
                    case 5 -> "(int8_t) " + b + " > 0 ? " + a + pick(List.of(" / ", " % ")) + "(int8_t) " + b + " : 1";
                    default -> a + " " + pick(OPERATORS) + " " + b;
                }
                + ")";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
