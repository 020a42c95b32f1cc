package dev.tacit.mpc.genome.internal.federation;

/**
 * What the servers tell a caller.
 *
 * @param queriesLeft of its budget
 */
public record Overview(Rules rules, Catalog catalog, int queriesLeft) {}
