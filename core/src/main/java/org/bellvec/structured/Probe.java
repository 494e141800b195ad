package org.bellvec.structured;

import java.util.LinkedHashSet;
import java.util.Set;
import org.bellvec.runtime.RandomStream;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.UnexpectedRead;

/**
 * Finds most of what a rule reads from a few scattered situations. An {@link UnexpectedRead} finds the rest, but it costs a fresh
 * start, and makes the JIT compiler keep its check inside the loops.
 */
final class Probe extends Situation {
    private static final int SITUATIONS = 32;

    private final Set<Axis> read = new LinkedHashSet<>();

    private Probe(Definition definition, Rule rule) {
        super(definition, rule, new double[0][]);
    }

    static void findInputs(Definition definition) {
        for (Rule rule : definition.rules) {
            findInputs(definition, rule);
        }
    }

    private static void findInputs(Definition definition, Rule rule) {
        Probe probe = new Probe(definition, rule);
        for (probe.row = 0; probe.row < SITUATIONS; probe.row++) {
            try {
                rule.loop.at(probe);
            } catch (Exception | AssertionError | LinkageError | StackOverflowError ignored) {
                // A failure counts only where an allowed action meets it, and the later passes find those.
            }
        }
        probe.read.stream()
                .filter(variable -> !rule.inputs().contains(variable))
                .forEach(rule::addInput);
    }

    @Override
    public double get(Variable variable) {
        read.add(variable.axis);
        return variable.points().get(Math.floorMod(RandomStream.key(row, variable.slot), variable.axis.size()));
    }
}
