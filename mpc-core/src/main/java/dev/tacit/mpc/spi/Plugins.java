package dev.tacit.mpc.spi;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.internal.shared.Choices;
import java.util.List;
import java.util.ServiceLoader;

/** Finds plugins through {@link ServiceLoader} and the calling thread's context class loader. Threads may share it. */
public final class Plugins {
    private Plugins() {}

    /** Returns a fresh instance of every installed plugin of a kind. */
    public static <T extends Plugin> List<T> all(Class<T> kind) {
        Plugins.class.getModule().addUses(kind);
        return ImmutableList.copyOf(ServiceLoader.load(kind));
    }

    /**
     * Returns a fresh instance of the plugin of a name, in any letter case.
     *
     * @throws IllegalArgumentException with the names that there are, if that is none of them
     */
    public static <T extends Plugin> T named(Class<T> kind, String name) {
        String noun = CaseFormat.UPPER_CAMEL
                .to(CaseFormat.LOWER_HYPHEN, kind.getSimpleName())
                .replace('-', ' ');
        return Choices.named(all(kind), Plugin::name, noun, name);
    }
}
