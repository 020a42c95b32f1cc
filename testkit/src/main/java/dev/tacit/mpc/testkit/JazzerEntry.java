package dev.tacit.mpc.testkit;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The methods by which Jazzer drives a {@link FuzzTarget}. */
public final class JazzerEntry {
    private static @Nullable FuzzTarget target;

    private JazzerEntry() {}

    /** Takes the target's class and a scratch directory. */
    public static void fuzzerInitialize(String[] arguments) throws ReflectiveOperationException {
        Constructor<? extends FuzzTarget> constructor =
                Class.forName(arguments[0]).asSubclass(FuzzTarget.class).getDeclaredConstructor();
        constructor.setAccessible(true);
        target = constructor.newInstance();
        target.useScratch(Path.of(arguments[1]));
    }

    /** Tries one input. */
    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        requireNonNull(target).readOrRefuse(input);
    }
}
