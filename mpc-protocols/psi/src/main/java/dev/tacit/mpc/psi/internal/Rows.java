package dev.tacit.mpc.psi.internal;

/** Equal rows in an array. */
public final class Rows {
    private Rows() {}

    /** XORs the second array into the first, and returns that. */
    public static byte[] add(byte[] sum, byte[] term) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] ^= term[i];
        }
        return sum;
    }

    /** Returns the rows at the given places. */
    public static byte[] gather(byte[] rows, int[] sources, int rowBytes) {
        byte[] gathered = new byte[sources.length * rowBytes];
        for (int i = 0; i < sources.length; i++) {
            System.arraycopy(rows, sources[i] * rowBytes, gathered, i * rowBytes, rowBytes);
        }
        return gathered;
    }
}
