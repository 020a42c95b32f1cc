package dev.tacit.mpc.bgp.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.Counted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Fetches one AS's next hops. */
@Command(
        name = "route",
        description = "Learn this AS's next hop to each destination. Give the same files as to bgp share.",
        footer =
                "%nExample:%n  java -jar mpc-cli.jar bgp route --dest 64502 --network network.yaml --key AS64500.key --relations ours.txt")
final class RouteCommand implements Task {
    @Mixin
    private final QuestionOptions asked = new QuestionOptions();

    @Mixin
    private final MemberOptions options = new MemberOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        asked.question(Question.DEFAULT_HOPS);
        return options.play(launch.options(), (member, policy) -> {
            Member.Routes routes =
                    member.route(policy, asked.question(member.terms().maxHops()));
            routes.disputed()
                    .forEach(asn -> launch.notice("AS" + asn + " describes your link otherwise, so it is left out."));
            if (routes.absent() > 0) {
                launch.notice("This leaves out " + Counted.of(routes.absent(), "AS that has", "ASes that have")
                        + " not shared.");
            }
            Map<String, @Nullable Long> hops = new LinkedHashMap<>();
            List<String> lines = new ArrayList<>();
            routes.nextHops().forEach((destination, hop) -> {
                hops.put(destination.toString(), hop.isPresent() ? hop.getAsLong() : null);
                lines.add("To AS" + destination + ": " + (hop.isPresent() ? "via AS" + hop.getAsLong() : "no route"));
            });
            return Report.of(
                    ImmutableMap.of("nextHops", hops, "disputed", routes.disputed(), "absent", routes.absent()), lines);
        });
    }
}
