package dev.tacit.mpc.c.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** The parser and the compiler, on text as the system's preprocessor would hand it over. */
class CFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        return texts("""
                # 1 "<stdin>"
                typedef unsigned char byte; enum e { A, B = 5 }; struct p { int x, y[2]; };
                const int t[] = {3, [4] = 9}; struct p s[] = {1, 2, 3, {.y = {7}, .x = 6}};
                int mpc_main(int INPUT_A, byte INPUT_B) {
                  switch (INPUT_A & 7) { case A: return 1; case B: break; default: INPUT_A++; }
                  struct p *q = &s[INPUT_B & 1];
                  return q->x + t[INPUT_B % 5] + sizeof(struct p) + 'a' + "ab"[1];
                }""", """
                int f(int n, int x) { return n < 2 ? x : f(n - 1, x) ^ x << 1; }
                void mpc_main() {
                  int INPUT_A_v[3]; long INPUT_B_w; int OUTPUT_r[2] = {0}, i = 0;
                  for (int *p = INPUT_A_v; p < INPUT_A_v + 3; p++) if (*p > INPUT_B_w && !i) continue; else OUTPUT_r[0] += *p / 3;
                  do { OUTPUT_r[1] |= f(3, INPUT_A_v[i]); } while (++i < 2);
                  while (INPUT_B_w-- > 0x10u) OUTPUT_r[1]--;
                }""", """
                float mpc_main(float INPUT_A, short INPUT_B) {
                  static union { int w; char b[4]; } u; _Bool z = INPUT_B; int m[2][2] = {{1, 2}, {3, 4}};
                  u.b[INPUT_B & 3] = (char) 017, memcpy(m, &u, 4);
                  return z ? -INPUT_A : 1.5e1f + m[0][0];
                }""");
    }

    @Override
    protected void read(byte[] input) {
        checkArgument(!Bytes.contains(input, (byte) 0), "text with a zero byte never gets past the preprocessor");
        assertThat(CFormat.compile(
                                new Source(Path.of("input.c"), input, new String(input, StandardCharsets.ISO_8859_1)),
                                3)
                        .outputs())
                .isNotEmpty();
    }
}
