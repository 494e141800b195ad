package org.bellvec.structured.definition;

import java.util.List;

/** Where a shock's probabilities come from. */
public sealed interface Shock {
    /** The variables that they depend on. */
    List<Axis> inputs();

    record Fixed(Law law) implements Shock {
        @Override
        public List<Axis> inputs() {
            return List.of();
        }
    }

    record Chain(Axis from, List<Law> rows) implements Shock {
        @Override
        public List<Axis> inputs() {
            return List.of(from);
        }
    }

    record Computed(Rule rule) implements Shock {
        @Override
        public List<Axis> inputs() {
            return rule.inputs().stream()
                    .filter(input -> input.kind != Axis.Kind.SHOCK)
                    .toList();
        }
    }
}
