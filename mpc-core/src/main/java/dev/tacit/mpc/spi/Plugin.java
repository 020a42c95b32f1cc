package dev.tacit.mpc.spi;

/** Something that {@link Plugins} finds. Its class is public, and has a public constructor without parameters. Its kind says whether threads may share it. */
public interface Plugin {
    /** Returns the lower-case name, which no other plugin of its kind has. */
    String name();
}
