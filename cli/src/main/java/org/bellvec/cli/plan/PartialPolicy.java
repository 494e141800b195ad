package org.bellvec.cli.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.cli.Exchange;
import org.bellvec.cli.report.Report;
import org.bellvec.cli.report.Words;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.offline.CompletedPolicy;
import picocli.CommandLine.Option;

/** Reads a policy that may leave states out, and says what was done in them. */
public final class PartialPolicy {
    private static final int STATES_NAMED = 5;

    @Option(
            names = "--partial-policy",
            order = 1,
            description =
                    "The policy may leave states out, and all their actions are then equally likely. A table from 'fit' always may.")
    public boolean allowed;

    private int unlisted;
    private List<String> named = List.of();

    Policy read(Exchange exchange, Path name, Model model) throws IOException {
        Policy given = exchange.policy(name, model, allowed);
        // A table's reader has refused any gaps that are not allowed.
        return exchange.readsPolicy(name, model) ? filledIn(model, given) : completed(model, given);
    }

    Policy completed(Model model, Policy given) {
        return allowed ? filledIn(model, given) : given;
    }

    private Policy filledIn(Model model, Policy given) {
        CompletedPolicy completed = CompletedPolicy.of(model, given);
        int[] states = completed.unlistedStates();
        unlisted = states.length;
        named = IntStream.of(states)
                .limit(STATES_NAMED)
                .mapToObj(model.stateLabels()::name)
                .toList();
        return unlisted == 0 ? given : completed;
    }

    void describe(Report report) {
        report.field("unlistedStates", unlisted);
        if (unlisted > 0) {
            report.line(
                    "Caution",
                    "the policy has no action for " + Words.count(unlisted, "state") + " (" + String.join(", ", named)
                            + (unlisted > STATES_NAMED ? ", ..." : "")
                            + "). There, every available action was made equally likely");
        }
    }
}
