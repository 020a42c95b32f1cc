import org.jspecify.annotations.NullMarked;

/** Reads BLIF and AIGER netlists, and Verilog through Yosys. */
@NullMarked
module dev.tacit.mpc.hdl {
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires dev.tacit.mpc;

    provides dev.tacit.mpc.spi.CircuitFormat with
            dev.tacit.mpc.hdl.internal.AigerFormat,
            dev.tacit.mpc.hdl.internal.BlifFormat,
            dev.tacit.mpc.hdl.internal.VerilogFormat;
}
