package dev.tacit.mpc.app.onionpir.internal;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.onionpir.internal.Directory;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.spi.Link;
import java.util.List;
import java.util.stream.Stream;

/** Calls to the control server, made without a client and its account. */
final class Calls {
    private Calls() {}

    static List<byte[]> call(World world, byte operation, List<byte[]> fields) {
        try (Link link =
                OpenCalls.callAnonymously(world.service.network().peers().get(0), Options.defaults(), Wire.TOPIC)) {
            return Wire.call(link.channel(OpenServer.STREAM), operation, fields);
        }
    }

    /** Registers a key, which is its own password, and returns so many tokens. */
    static List<byte[]> register(World world, String address, byte[] key, int count) {
        call(world, Wire.REGISTER, List.of(Wire.bytes(address)));
        call(world, Wire.CONFIRM, List.of(Wire.bytes(address), Wire.bytes(world.codes.get(address)), key, key));
        Tokens tokens;
        try (PirClient mirrors = Directory.connect(world.service.network(), Options.defaults())) {
            tokens = Directory.read(mirrors).tokens();
        }
        List<Tokens.Draft> drafts = tokens.drafts(count);
        return tokens.finish(
                drafts,
                call(
                        world,
                        Wire.TOKENS,
                        Stream.concat(
                                        Stream.of(Wire.bytes(address), key),
                                        drafts.stream().map(Tokens.Draft::blinded))
                                .toList()));
    }

    static byte[] key(int number) {
        return Hashing.sha256().hashInt(number).asBytes();
    }
}
