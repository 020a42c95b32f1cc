package dev.tacit.mpc.app;

import dev.tacit.mpc.spi.Plugin;
import java.util.List;
import java.util.ServiceLoader;

/** A job for {@code run --app NAME}, found through {@link ServiceLoader}. One instance serves one run. */
public interface App extends Plugin, Task {

    /** Returns one line that says what it does. */
    String summary();

    /** Returns command lines for its help, without {@code java -jar mpc-cli.jar}. */
    List<String> examples();
}
