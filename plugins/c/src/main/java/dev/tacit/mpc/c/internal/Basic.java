package dev.tacit.mpc.c.internal;

/** The types that the language itself needs. */
final class Basic {
    static final CType.Int BOOL = new CType.Int(8, false, true);
    static final CType.Int CHAR = CType.Int.of(8, true);
    static final CType.Int INT = CType.Int.of(32, true);
    static final CType.Int LONG = CType.Int.of(64, true);
    static final CType.Int SIZE = CType.Int.of(64, false);
    static final CType.Real FLOAT = new CType.Real(32);
    static final CType.Real DOUBLE = new CType.Real(64);
    static final CType VOID = new CType.Opaque("void");

    private Basic() {}
}
