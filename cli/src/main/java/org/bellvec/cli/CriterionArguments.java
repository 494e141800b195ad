package org.bellvec.cli;

import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a policy is judged by. */
final class CriterionArguments {
    @Option(
            names = "--discount",
            order = 1,
            paramLabel = "G",
            description = "Discount each step by G: below 1, or up to 1 with --horizon.")
    @Nullable
    Double discount;

    @Option(names = "--horizon", order = 2, paramLabel = "H", description = "Count the rewards of H steps.")
    @Nullable
    Integer horizon;

    @Option(
            names = {"--minimize", "--minimise"},
            order = 8,
            description = "Treat rewards as costs.")
    boolean minimize;

    /** Checks what can be checked before the model is loaded. */
    Criterion criterion() {
        return plain(horizon, discount, minimize);
    }

    static Criterion plain(@Nullable Integer horizon, @Nullable Double discount, boolean minimize) {
        Criterion criterion;
        if (horizon != null) {
            criterion = Criterion.finiteHorizon(horizon, discount == null ? 1 : discount);
        } else if (discount == null) {
            throw new IllegalArgumentException("give a criterion: --discount G, --horizon H, or both");
        } else if (discount == 1) {
            throw new IllegalArgumentException(
                    "--discount 1 can make values infinite. Add --horizon H, or give a discount below 1");
        } else {
            criterion = Criterion.discounted(discount);
        }
        return minimize ? criterion.minimized() : criterion;
    }

    static void requireFits(String name, Model model, boolean minimize) {
        if (model.holdsCosts() && !minimize) {
            throw new IllegalArgumentException(
                    name + " holds costs. Add --minimize, or call the column 'reward' to maximise it");
        }
    }
}
