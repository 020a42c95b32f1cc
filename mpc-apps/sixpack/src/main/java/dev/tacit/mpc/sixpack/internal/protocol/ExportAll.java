package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.gmw.Gmw;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * One server's side of EXPORT-ALL (Demmler's thesis, 6.5.4): for each route and member, a multiplexer between the
 * route's key and the dummy key, which is zero. The servers learn nothing but the number of routes, unless they
 * collude. For one thread.
 */
final class ExportAll {
    /** This server's shares of a route's key and export policy. */
    record Route(byte[] key, byte[] policy) {}

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final Type KEY = Type.uint(8 * RouteCipher.KEY_BYTES);
    // Enough to share out the round trips of a run, and few enough that its keys stay in the cache.
    private static final int LANES_PER_RUN = 1 << 15;

    private record Shape(int members, int routes) implements Circuits.Shape {
        @Override
        public Program program() {
            return ExportAll.program(members, routes);
        }

        @Override
        public boolean isSmall() {
            return routes <= 4;
        }
    }

    private final Circuits circuits;
    private final int members;

    ExportAll(Circuits circuits, int members) {
        this.circuits = circuits;
        this.members = members;
    }

    /** A lane is one route for one member, the member counting faster. */
    static Program program(int members, int routes) {
        int lanes = routes * members;
        return Program.build(p -> {
                    SecretInt keys = p.inputShares("keys", KEY, routes).gather(lanes, lane -> lane / members);
                    SecretInt exported = p.inputShares("exported", Type.BIT, lanes);
                    p.outputShares("keys", exported.select(keys, p.constant(KEY, 0)));
                })
                .in(Gmw.SHARING);
    }

    /** Has setup prepared for a single route. */
    void expectUpdates() {
        circuits.expect(new Shape(members, 1));
    }

    /** Returns for each group of members this server's share of their keys, the member counting faster than the route. */
    byte[][] run(List<Route> routes, List<int[]> groups) {
        int[] audience = Ints.concat(groups.toArray(int[][]::new));
        int width = Math.min(members, Circuits.roundUp(audience.length));
        byte[][] byGroup = new byte[groups.size()][];
        Arrays.setAll(byGroup, group -> new byte[routes.size() * groups.get(group).length * KEY.bytes()]);
        int done = 0;
        for (List<Route> some : Lists.partition(routes, Integer.highestOneBit(Math.max(1, LANES_PER_RUN / width)))) {
            byte[] keys = evaluate(some, audience, width);
            for (int group = 0, first = 0; group < byGroup.length; group++) {
                int size = groups.get(group).length;
                for (int route = 0; route < some.size(); route++) {
                    for (int member = 0; member < size; member++) {
                        copyKey(keys, route * width + first + member, byGroup[group], (done + route) * size + member);
                    }
                }
                first += size;
            }
            done += some.size();
        }
        return byGroup;
    }

    private byte[] evaluate(List<Route> routes, int[] audience, int width) {
        int padded = IntMath.ceilingPowerOfTwo(routes.size());
        byte[] keys = new byte[padded * KEY.bytes()];
        byte[] exported = new byte[padded * width];
        for (int route = 0; route < routes.size(); route++) {
            copyKey(routes.get(route).key(), 0, keys, route);
            byte[] policy = routes.get(route).policy();
            for (int member = 0; member < audience.length; member++) {
                exported[route * width + member] = (byte) Policies.bit(policy, audience[member]);
            }
        }
        return circuits.run(
                new Shape(width, padded),
                Inputs.of("keys", circuits.input(KEY, keys)).and("exported", circuits.input(Type.BIT, exported)),
                "keys");
    }

    private static void copyKey(byte[] from, int fromIndex, byte[] to, int toIndex) {
        for (int at = 0; at < RouteCipher.KEY_BYTES; at += Long.BYTES) {
            LONGS.set(to, toIndex * RouteCipher.KEY_BYTES + at, (long)
                    LONGS.get(from, fromIndex * RouteCipher.KEY_BYTES + at));
        }
    }
}
