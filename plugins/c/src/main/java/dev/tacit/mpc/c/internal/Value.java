package dev.tacit.mpc.c.internal;

/** The result of an expression. That of a struct, and any that names a place, holds a pointer to where it lies. */
record Value(CType type, Datum datum) {
    Term term() {
        if (datum instanceof Term term && type.isScalar()) {
            return term;
        }
        throw new Refusal("a number is needed here");
    }

    Pointer pointer() {
        if (datum instanceof Pointer pointer) {
            return pointer;
        }
        throw new Refusal("a pointer or an array is needed here");
    }
}
