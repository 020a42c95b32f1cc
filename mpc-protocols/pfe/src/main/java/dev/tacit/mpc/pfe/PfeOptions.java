package dev.tacit.mpc.pfe;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.WireEncryption;
import org.jspecify.annotations.Nullable;

/** How one side evaluates a private function. Immutable. */
public final class PfeOptions {
    private final WireEncryption scheme;
    private final @Nullable Kernel kernel;
    private final int maxGates;
    private final int maxInputBits;
    private final int maxOutputBits;

    private PfeOptions(
            WireEncryption scheme, @Nullable Kernel kernel, int maxGates, int maxInputBits, int maxOutputBits) {
        checkArgument(maxGates > 0 && maxInputBits > 0 && maxOutputBits > 0, "a cap is at least 1");
        this.scheme = scheme;
        this.kernel = kernel;
        this.maxGates = maxGates;
        this.maxInputBits = maxInputBits;
        this.maxOutputBits = maxOutputBits;
    }

    /** Returns EC ElGamal, with no caps but the limits of {@link FunctionShape}. */
    public static PfeOptions defaults() {
        return under("ec-elgamal");
    }

    /** Returns the defaults under another installed {@link WireEncryption}. Both sides must choose the same. */
    public static PfeOptions under(String scheme) {
        return new PfeOptions(
                Plugins.named(WireEncryption.class, scheme),
                null,
                WireEncryption.MAX_GATES,
                FunctionShape.MAX_BITS,
                FunctionShape.MAX_BITS);
    }

    /** Sets the kernel for the OTs. */
    public PfeOptions withKernel(Kernel chosen) {
        return new PfeOptions(scheme, chosen, maxGates, maxInputBits, maxOutputBits);
    }

    /** Makes the data's owner refuse a function of more gates. */
    public PfeOptions withMaxGates(int gates) {
        return new PfeOptions(scheme, kernel, gates, maxInputBits, maxOutputBits);
    }

    /** Makes the data's owner refuse a function of more input bits, both parties' together. */
    public PfeOptions withMaxInputBits(int bits) {
        return new PfeOptions(scheme, kernel, maxGates, bits, maxOutputBits);
    }

    /** Makes the data's owner refuse a function of more output bits. */
    public PfeOptions withMaxOutputBits(int bits) {
        return new PfeOptions(scheme, kernel, maxGates, maxInputBits, bits);
    }

    /** Returns the scheme's name. */
    public String scheme() {
        return scheme.name();
    }

    WireEncryption encryption() {
        return scheme;
    }

    Kernel kernel() {
        return kernel != null ? kernel : Kernel.fastest();
    }

    void enforceCaps(FunctionShape shape, Channel channel) {
        enforce(shape.gates(), maxGates, "gates", channel);
        enforce(shape.inputBits(), maxInputBits, "input bits", channel);
        enforce(shape.outputBits(), maxOutputBits, "output bits", channel);
    }

    private static void enforce(int count, int cap, String what, Channel channel) {
        if (count > cap) {
            throw channel.reject("offered a function of " + count + " " + what + ", over the cap of " + cap);
        }
    }
}
