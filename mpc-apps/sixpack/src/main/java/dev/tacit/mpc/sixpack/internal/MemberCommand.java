package dev.tacit.mpc.sixpack.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.policy.ImportPolicy;
import dev.tacit.mpc.sixpack.internal.policy.PolicyFile;
import dev.tacit.mpc.sixpack.internal.protocol.Roles;
import dev.tacit.mpc.sixpack.internal.service.ControlSocket;
import dev.tacit.mpc.sixpack.internal.service.MemberService;
import dev.tacit.mpc.sixpack.internal.service.Reloaded;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one party's proxy. */
@Command(
        name = "member",
        description =
                "Be the route server that a member's unmodified routers peer with, and take their routes to the two servers.",
        footer =
                SixpackCommand.EXAMPLE
                        + "member --network network.yaml --party alice --bgp 10.0.0.2:179 --router 10.0.0.1=192.0.2.1 --policy policy.yaml")
final class MemberCommand implements Task {
    static final String CONTROL = "sixpack.sock";

    @Mixin
    private final ServiceOptions service = new ServiceOptions();

    @Option(
            names = "--bgp",
            paramLabel = "HOST:PORT",
            required = true,
            description = "Where to listen for the routers.")
    private String bgp;

    @Option(
            names = "--router",
            paramLabel = "FROM=MEMBER",
            description =
                    "The address that a router connects from, if it is not its address at the exchange. Repeat it for more.")
    private Map<String, String> routers = new HashMap<>();

    @Option(
            names = "--policy",
            paramLabel = "YAML",
            description =
                    "How to rank and filter. Changes apply without a restart. Default: drop bogons, prefer short paths.")
    private @Nullable Path policy;

    @Option(
            names = "--grace",
            paramLabel = "SECONDS",
            description = "How long routers keep their routes while a server is down. Default: ${DEFAULT-VALUE}.")
    private int graceSeconds = 300;

    @Option(
            names = "--hold-time",
            paramLabel = "SECONDS",
            description = "BGP's hold time: 0, or 3 to 65535. Default: ${DEFAULT-VALUE}.")
    private int holdSeconds = 90;

    @Option(
            names = "--control",
            paramLabel = "FILE",
            description = "The socket for sixpack show. Default: ${DEFAULT-VALUE}.")
    private Path control = Path.of(CONTROL);

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = service.seat();
        checkArgument(
                seat.index() >= Roles.SERVERS,
                "the network's first two parties are the servers; a member comes after them");
        checkArgument(graceSeconds >= 0, "--grace cannot be negative");
        checkArgument(
                holdSeconds == 0 || holdSeconds >= 3 && holdSeconds <= 0xffff, "--hold-time must be 0, or 3 to 65535");
        Map<Address, Address> members = new HashMap<>();
        routers.forEach((from, member) -> members.put(Address.parse(from.strip()), Address.parse(member.strip())));
        MemberService.Routers served = new MemberService.Routers(
                ServiceOptions.address("--bgp", bgp), members, holdSeconds, Duration.ofSeconds(graceSeconds));
        Reloaded<ImportPolicy> rules = new Reloaded<>(
                "the policy",
                onFile -> policy == null ? ImportPolicy.DEFAULT : PolicyFile.read(policy, onFile),
                launch::notice);
        return service.serve(monitor -> {
            try (MemberService proxy = new MemberService(seat, launch, served, rules, monitor);
                    ControlSocket unused = new ControlSocket(control, proxy::explain)) {
                launch.notice("Listening for BGP on " + bgp + ", and waiting for the servers.");
                proxy.run();
            }
        });
    }
}
