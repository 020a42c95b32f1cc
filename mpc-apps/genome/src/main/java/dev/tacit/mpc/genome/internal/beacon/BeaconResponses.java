package dev.tacit.mpc.genome.internal.beacon;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;

/** The bodies that the Beacon v2 framework's schemas define. */
final class BeaconResponses {
    private static final String ID = "dev.tacit.genome";
    private static final String API_VERSION = "v2.0.0";

    private BeaconResponses() {}

    static Map<String, Object> info() {
        return ImmutableMap.of(
                "meta", ImmutableMap.of("beaconId", ID, "apiVersion", API_VERSION, "returnedSchemas", List.of()),
                "response",
                        ImmutableMap.of(
                                "id",
                                ID,
                                "name",
                                "Tacit genome gateway",
                                "apiVersion",
                                API_VERSION,
                                "environment",
                                "prod",
                                "description",
                                "Counts the patients who carry a variant, over cohorts that are secret-shared between two servers. A count that is not above their threshold is 0.",
                                "organization",
                                ImmutableMap.of("id", "localhost", "name", "The researcher who runs this gateway")));
    }

    /** A request for records gets a count, which is the most that there is. */
    static Map<String, Object> answer(String asked, long count) {
        boolean counted = !asked.equals("boolean");
        return ImmutableMap.of(
                "meta",
                meta(asked, counted ? "count" : "boolean"),
                "responseSummary",
                counted
                        ? ImmutableMap.of("exists", count > 0, "numTotalResults", count)
                        : ImmutableMap.of("exists", count > 0));
    }

    static Map<String, Object> error(String asked, int status, String message) {
        return ImmutableMap.of(
                "meta", meta(asked, "boolean"), "error", ImmutableMap.of("errorCode", status, "errorMessage", message));
    }

    private static Map<String, Object> meta(String asked, String returned) {
        return ImmutableMap.of(
                "beaconId", ID,
                "apiVersion", API_VERSION,
                "returnedSchemas", List.of(),
                "returnedGranularity", returned,
                "receivedRequestSummary",
                        ImmutableMap.of(
                                "apiVersion",
                                API_VERSION,
                                "requestedSchemas",
                                List.of(),
                                "pagination",
                                Map.of(),
                                "requestedGranularity",
                                asked));
    }
}
