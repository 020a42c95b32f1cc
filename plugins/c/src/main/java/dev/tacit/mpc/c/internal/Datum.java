package dev.tacit.mpc.c.internal;

/** What a cell of memory holds. */
sealed interface Datum permits Term, Pointer {}
