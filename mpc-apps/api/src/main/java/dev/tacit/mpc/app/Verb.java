package dev.tacit.mpc.app;

import java.util.ServiceLoader;

/**
 * A command beside {@code run}, found through {@link ServiceLoader} and named by picocli's {@code @Command}. Either it is a
 * {@link Task}, or its subcommands are. One instance serves one run.
 */
public interface Verb {}
