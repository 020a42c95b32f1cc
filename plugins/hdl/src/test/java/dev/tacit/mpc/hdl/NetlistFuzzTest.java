package dev.tacit.mpc.hdl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** BLIF and AIGER. Verilog is parsed by Yosys. */
class NetlistFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        return texts(
                "aag 6 3 0 1 3\n2\n4\n6\n13\n12 9 11\n10 3 6\n8 2 4\ni0 s\ni1 x[1]\ni2 x[0]\no0 y\nc\n",
                "aig 4 3 0 1 1\n8\n\2\4",
                """
                .model top
                .inputs a[1] a[2] \\
                  c
                .outputs y[0] y[2]
                .subckt half p=a[1] q=a[2] s=t
                .names t c y[0] # either
                00 0
                .conn t y[2]
                .end
                .model half
                .inputs p q
                .outputs s
                .names p q s
                01 1
                1- 1
                .end
                """);
    }

    @Override
    protected void read(byte[] input) throws IOException {
        String format = input.length > 0 && input[0] == 'a' ? "aiger" : "blif";
        assertThat(Circuit.read(Path.of("input"), new ByteArrayInputStream(input), Map.of("format", format))
                        .outputs())
                .isNotEmpty();
    }

    @Override
    protected boolean isRefusal(Exception failure) {
        return failure instanceof IllegalArgumentException
                && String.valueOf(failure.getMessage()).startsWith("input:");
    }
}
