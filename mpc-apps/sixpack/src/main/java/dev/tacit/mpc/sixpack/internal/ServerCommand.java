package dev.tacit.mpc.sixpack.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.ListenOption;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.input.PreferenceFiles;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Roles;
import dev.tacit.mpc.sixpack.internal.service.MemberList;
import dev.tacit.mpc.sixpack.internal.service.Reloaded;
import dev.tacit.mpc.sixpack.internal.service.ServerService;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one server. */
@Command(
        name = "server",
        description = {
            "Dispatch routes that it cannot read, as one of the network's first two parties.",
            "Both operators give the same --mode, --rs-asn, --stable-routes and --timeout."
        },
        footer = SixpackCommand.EXAMPLE
                + "server --network network.yaml --party ixp --members members.csv --rs-asn 64496")
final class ServerCommand implements Task {
    @Mixin
    private final ServiceOptions service = new ServiceOptions();

    @Mixin
    private final ExchangeOptions exchange = new ExchangeOptions();

    @Option(
            names = "--members",
            paramLabel = "FILE",
            required = true,
            description =
                    "CSV with member,asn and optionally party,prefix_limit, or an IX-F export. Each certificate lies beside it as PARTY.crt. Changes apply without a restart.")
    private Path members;

    @Option(names = "--ixp-id", paramLabel = "ID", description = "The exchange to take from an IX-F export of several.")
    private @Nullable String ixpId;

    @Option(
            names = "--prefix-limit",
            paramLabel = "N",
            description = "For members without a prefix_limit. Default: ${DEFAULT-VALUE}.")
    private int prefixLimit = 250_000;

    @Option(
            names = "--port-preferences",
            paramLabel = "CSV",
            description =
                    "member,preference: 0 to 15, to break ties. For the first server only. Changes apply without a restart.")
    private @Nullable Path portPreferences;

    @Option(
            names = "--stable-routes",
            description =
                    "Against oscillation: change a member's route only when it is withdrawn or the member ranks another higher.")
    private boolean stable;

    @Mixin
    private final ListenOption listen = new ListenOption();

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = service.seat();
        List<Peer> servers = seat.network().peers().subList(0, Roles.SERVERS);
        checkArgument(seat.index() < Roles.SERVERS, "the servers are the network's first two parties, %s", servers);
        checkArgument(
                portPreferences == null || seat.index() == 0,
                "--port-preferences is private to the first server, %s",
                servers.get(0));
        checkArgument(prefixLimit >= 0, "--prefix-limit cannot be negative");
        checkArgument(!stable || exchange.mode() == Mode.SELECT_BEST, "--stable-routes needs --mode select-best");
        InetSocketAddress address = listen.address(seat);
        ServerService.Rules rules = new ServerService.Rules(exchange.mode(), exchange.routeServerAsn(), stable);
        Reloaded<MemberList> list = new Reloaded<>(
                "the members",
                onFile -> MemberList.read(members, Optional.ofNullable(ixpId), prefixLimit, servers, onFile),
                launch::notice);
        Reloaded<Map<Address, Integer>> ports = new Reloaded<>(
                "the port preferences",
                onFile -> {
                    if (portPreferences == null) {
                        return Map.of();
                    }
                    onFile.accept(portPreferences);
                    return PreferenceFiles.ports(portPreferences, list.get().roster(), launch::notice);
                },
                launch::notice);
        return service.serve(monitor -> {
            launch.notice("Waiting for " + servers.get(1 - seat.index()) + ", on "
                    + HostAndPort.fromParts(address.getHostString(), address.getPort()) + ".");
            new ServerService(seat, address, launch, rules, new ServerService.Files(list, ports), monitor).run();
        });
    }
}
