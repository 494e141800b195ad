package org.bellvec.backup;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.simd.Sweep;

/** A model that rests on approximations, or comes with beliefs about its best actions. Find it with {@code unwrap}. */
public interface Assumptions {
    /**
     * The same model, with an operator that tries only the actions which a declaration leaves open. Its optimal sweeps are fast,
     * and prove nothing.
     */
    record Shortcut(String declaration, Model model, Check check) {}

    /** Holds a declaration against a proven answer. */
    @FunctionalInterface
    interface Check {
        /** Words what contradicts it, if anything. The sweep reads the proven values, and actions within the slack count as tied. */
        Optional<String> counterexample(Policy policy, Supplier<Sweep> proven, double slack);
    }

    Optional<Shortcut> shortcut();

    /** What a reader of any solution must know. */
    List<String> notes();
}
