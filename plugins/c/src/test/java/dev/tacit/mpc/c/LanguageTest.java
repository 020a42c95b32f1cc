package dev.tacit.mpc.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of construct against gcc, and what is refused. */
@Tag("long")
class LanguageTest {
    @TempDir
    Path directory;

    static Stream<String> programs() {
        return Stream.of("""
                #define TWICE(x) ((x) + (x))
                #define PASTE(a, b) a##b
                #if TWICE(2) == 4 && !defined NOTHING
                typedef int32_t word; typedef word number;
                #endif
                int abs(int x) { return x < 0 ? -x + 1 : x; }
                int exp(int x) { return x * 3; }
                int min(int a, int b) { if (a < b) return a; return b; }
                void uncalled(FILE *f) { char *s = malloc(9); again: fprintf(f, "%" PRId32 "\\n", s[0]); goto again; }
                int inner(int INPUT_A_x) { int OUTPUT_x = INPUT_A_x; return OUTPUT_x + 1; }
                MAIN { PASTE(num, ber) least = min(a[0], b[0]); { int min = least, word = 2; r[0] = (word) - min; }
                  r[1] = abs(a[1]) + exp(TWICE(b[1])) + inner(a[2]); r[2] = a[3] / (b[3] & 7 | 1u); r[3] = -1 < 1u;
                  r[4] = sizeof(long) + sizeof INPUT_A + sizeof a[0]++ + sizeof(struct { char c; long l; short s; }) + sizeof(1 ? 'a' : 2L);
                  r[5] = (uint8_t) (0xC8 + 0xC8) + (-7 % 2) + (-5 >> 1) + '\\n' + '\\377' + 017 + ((int8_t) a[4] < (uint8_t) b[4]); END }
                """, """
                int sum(int n, int x[n]) { int copy[n], s = 0; memcpy(copy, x, n * sizeof *x); for (int i = 0; i < n; i++) s += copy[i]; return s; }
                int fib(int n, int x) { return n < 2 ? x + n : fib(n - 1, x) ^ fib(n - 2, x + 1); }
                int find(int *x, int n, int key) { if (n == 0) return -1; if (*x == key) return n; return find(x + 1, n - 1, key); }
                void clear(int *x, int *end) { while (x < end) *x++ = 0; }
                MAIN { int i; r[0] = sum(3, a + 2) + sum(8, &b[0]); r[1] = fib(6, a[0]); r[2] = find(a, 8, b[0]);
                  if (a[0] > b[0]) { for (i = 0; i < 3; i++) a[i] = b[7 - i]; memcpy(b + 1, a + 4, 7); } else clear(a + 6, a + 8);
                  for (i = 0; i < 8 && a[i] != b[i]; i++) r[3] += a[i]; r[4] = i + sum(8, a) + sum(8, b);
                  if (b[2] != 0 && b[2] != -1) r[5] = a[2] / b[2]; int *p = a + (b[0] & 3); p[1] = 5; r[6] = p - a + a[2]; r[7] = p == a + 1; END }
                """, """
                enum colour { RED, GREEN = 5, BLUE }; const int table[] = {3, 1, [4] = 9, 2}; struct pair { int x, y[2]; };
                struct pair pairs[] = {1, 2, 3, {4}, {.y = {7, 8}, .x = 6}}; static const char name[] = "ab" "c";
                int next(void) { static int count = 10; return count++; }
                struct pair flip(struct pair p) { p.x = -p.x; return p; }
                MAIN { enum colour c = a[0] & 7; switch (c) { int t; case RED: t = 4; r[0] = 1; case BLUE: r[0] += 2; break; default: r[0] = 9; }
                  r[1] = table[(unsigned) a[1] % 6] + sizeof table + sizeof pairs + name[b[1] & 3];
                  struct pair p = flip(pairs[(unsigned) a[2] % 3]), *q = &p; r[2] = q->x + q->y[b[2] & 1];
                  int i = 0; do { if (a[i] & 1) continue; if (b[i] > 5) break; r[3] += i; } while (++i < 8);
                  int first = next(); if (a[3] > 0) next(); r[4] = next() - first;
                  union { int whole; uint8_t part[4]; } u = {a[4]}; u.part[b[4] & 3] = 7; r[5] = u.whole;
                  _Bool flag = a[5]; r[6] = flag + (a[6] > 0 ? p : pairs[0]).x; memset(a, b[0], 6); r[7] = a[1] + (memcmp(a, b, 4) > 0); END }
                """, """
                MAIN { float x = a[0] % 1000 * 0.1f + 0.2f; double y = (unsigned) b[0] / 3.0 - x; float z = sqrtf(fabsf(x)) / (float) (y + .5);
                  memcpy(r, &x, 4); memcpy(r + 1, &y, 8); memcpy(r + 3, &z, 4); r[4] = (int) (x * -7) + (x < y) + (x >= 1) + !x;
                  float tenth = 0.1f + 0.2f; memcpy(r + 5, &tenth, 4); r[6] = (uint8_t) fmin(fabs(y), 200); x++; r[7] = -x; END }
                """, """
                unsigned mix(unsigned h, unsigned x) { h ^= x; h *= 0x01000193; return h >> 7 | h << 25; }
                MAIN { unsigned h[8], g = b[0], k = 1; for (int j = 0; j < 8; j++) { h[j] = a[j]; for (int i = 0; i < 300; i++) h[j] = mix(h[j], b[i % 8] + i); }
                  for (int i = 0; i < 200; i++) { unsigned t = g; g = g > k ? g - k : mix(g, i); k = t ^ 5; }
                  for (int j = 0; j < 8; j++) r[j] = h[j] + g; END }
                """, """
                typedef struct { int x, y, z; } P; static int t; static int *early = &t; static int t = 4;
                MAIN { int row[3] = {1, 2, 3}, *end = &(row[a[0] & 3]); r[0] = end - row; for (int i = 0; i < 3; i++) if (row + i < end) r[1] += row[i];
                  P p[2] = {{1, 2, 3}, {4, 5, 6}}; void *any = &p[a[1] & 1].x; P *q = any, copy = *q; r[2] = copy.x * 100 + copy.y * 10 + copy.z;
                  memcpy(&p[b[1] & 1].x, b, 12); r[3] = p[0].y; r[4] = p[1].y; t = a[2]; r[5] = *early;
                #if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && UINTPTR_MAX == UINT64_MAX && __SIZEOF_LONG__ == 8 && INT_FAST16_MAX > INT32_MAX
                  r[6] = 1;
                #endif
                  END }
                """);
    }

    @ParameterizedTest
    @MethodSource("programs")
    void givesWhatGccGives(String text) throws Exception {
        Path file = write(
                """
                #include <inttypes.h>
                #include <stdio.h>
                #include <string.h>
                /* caf\u00e9, in Latin-1 */
                typedef struct { int v[8]; } T;
                #define END return out;
                """ + (text.contains("sqrtf") ? "#include <math.h>\n" : "")
                        + text.replace(
                                "MAIN {",
                                "T mpc_main(T INPUT_A, T INPUT_B) { T out = {0}; int *a = INPUT_A.v, *b = INPUT_B.v, *r = out.v;"));
        Circuit circuit = AgainstGcc.read(file, Map.of());
        AgainstGcc.check(file, circuit, "T INPUT_A, INPUT_B", directory, 0, 20, AgainstGcc::plain);
        AgainstGcc.check(file, circuit, "T INPUT_A, INPUT_B", directory, 0, 1, AgainstGcc::secure);
    }

    @Test
    void localsArePortsForAnyNumberOfParties() throws IOException {
        Program program = AgainstGcc.read(write("""
                int mpc_main() {
                  int8_t INPUT_A_x; int INPUT_B_table[3]; unsigned INPUT_C_index;
                  static int OUTPUT_early = 1;
                  if (INPUT_A_x < -100) return 7;
                  int OUTPUT_found = INPUT_B_table[INPUT_C_index];
                  OUTPUT_early = 0;
                  return INPUT_A_x;
                }""".replace("int8_t", "signed char")), Map.of())
                .program(3);
        assertThat(program.inputs())
                .extracting(input -> input.owner().orElseThrow().index())
                .containsExactly(0, 1, 2);
        for (long[] row : new long[][] {{-100, 2, 0, 30, -100}, {5, 3, 0, 0, 5}, {-101, 2, 1, 0, 7}}) {
            Outputs outputs = program.evaluate(Inputs.of("INPUT_A_x", row[0])
                    .and("INPUT_B_table[3]", 10, 20, 30)
                    .and("INPUT_C_index", row[1]));
            assertThat(Stream.of("OUTPUT_early", "OUTPUT_found", "return").map(outputs::getLong))
                    .containsExactly(row[2], row[3], row[4]);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while (a != b) a += 3, n++;",
                "for (;;) { if (a == b) break; a += 3; n++; }",
                "n = steps(a, b);",
                "int ok = 1; while (ok == 1 && a != b) a += 3, n++;"
            })
    void aBoundThatIsTooSmallIsReportedAndHidesTheRest(String loop) throws IOException {
        Program program = AgainstGcc.read(write("""
                int steps(int a, int b) { return a == b ? 0 : 1 + steps(a + 3, b); }
                int mpc_main(int INPUT_A, int INPUT_B) { int a = INPUT_A, b = INPUT_B, n = 0, i;
                  for (i = 0; i < 20 && a > 100; i++) a--;
                  %s return n + 1; }""".formatted(loop)), Map.of("unroll", "5"))
                .program(2);
        assertThat(program.evaluate(Inputs.of("INPUT_A", 115).and("INPUT_B", 112))
                        .getLong("return"))
                .isEqualTo(5);
        Outputs failed = program.evaluate(Inputs.of("INPUT_A", 0).and("INPUT_B", 18));
        assertThatThrownBy(() -> failed.get("return"))
                .hasMessageContaining("--unroll 5 is too small for these inputs, at line");
        assertThat(program.outputs())
                .extracting(output -> output.type().width())
                .containsExactly(32, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            while (INPUT_A != 3) INPUT_A++;        | 2:3: the end of this loop depends on a secret
            int   x =   y;                         | 2:15: y is not declared
            int v[INPUT_A];                        | 2:7: the length of the array depends on a secret
            int v[2]; v[2] = 1;                    | 2:13: the access is out of bounds
            int *p; *p = 1;                        | 2:11: the pointer is null or was never set
            goto out;                              | 2:3: goto is not supported
            printf("%d", INPUT_A);                 | 2:3: printf is not supported
            missing();                             | 2:3: the function missing is not defined
            int x = 1 +;                           | 2:14: syntax error at ';'
            int x = 1 @ 2;                         | 2:13: a stray character
            struct { int b : 3; } s;               | 2:16: bit-fields are not supported
            int v[1 << 23];                        | 2:7: the object is over the limit of 16 MiB
            int INPUT_B = 4;                       | 2:7: INPUT_B is an input
            long double x;                         | 2:15: a value of type long double is not supported
            for (;;);                              | 2:3: unrolling ends here
            for (;;) { int v[1 << 20]; }           | 2:18: unrolling ends here, at the limit of 268,435,456
            mpc_main(1);                           | 2:3: unrolling ends here
            `#include "absent.h"`                  | 2:12: absent.h: No such file
            """)
    void whatIsUnsupportedIsRefusedWithItsPlace(String statement, String message) throws IOException {
        Path file = write("int mpc_main(int INPUT_A) {\n  " + statement + "\n  return INPUT_A;\n}\n");
        assertThatThrownBy(() -> AgainstGcc.read(file, Map.of()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(file + ":" + message);
    }

    @Test
    void aLongChainOfRoundsIsCompiledOnce() throws IOException {
        // Copied out, its gates would be over the limit for straight-line code.
        Circuit circuit = AgainstGcc.read(write("""
                long mpc_main(long INPUT_A, long INPUT_B) {
                  for (int i = 0; i < 5000; i++) INPUT_A = (INPUT_A ^ i) / 3 * INPUT_B / (INPUT_A | 1);
                  return INPUT_A;
                }"""), Map.of());
        assertThat(circuit.program(2).cost(2).andGates()).isGreaterThan(20_000_000);
    }

    private Path write(String text) throws IOException {
        return Files.writeString(directory.resolve("program.c"), text, StandardCharsets.ISO_8859_1);
    }
}
