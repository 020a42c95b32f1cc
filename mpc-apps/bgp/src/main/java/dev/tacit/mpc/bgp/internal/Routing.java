package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.library.Segments;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A program that finds every AS's next hop to one destination, and a server's inputs to it. */
interface Routing {
    /** Public, a bit for each kept AS. The first server gives it, so that one program serves all destinations. */
    String DESTINATION = "destination";
    /** Shared, a bit for each arc: whether it is its AS's next hop. */
    String CHOSEN = "chosen";
    /** Shared, a byte for each arc of a stub: the length of the route that is offered on it, or just 1, or 0 for none. */
    String OFFERS = "offers";
    /** Opened: 0, or one more than the place of a complaint. */
    String TROUBLE = "trouble";

    Type LENGTH = Type.uint(Byte.SIZE);

    Program program();

    /** This server's shares, by the names of the program's inputs. */
    Map<String, Values> inputs(IntFunction<byte[]> shares);

    /** What the values of {@link #TROUBLE} mean. */
    List<String> complaints();

    static SecretInt any(SecretInt bits) {
        return Segments.of(bits.lanes()).reduce(bits, SecretInt::or);
    }
}
