package org.bellvec.structured.model;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.storage.Frame;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.UnexpectedRead;
import org.bellvec.structured.expectation.Expectation;
import org.bellvec.structured.expectation.Rewards;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.survey.Diagnosis;
import org.bellvec.structured.survey.Screening;
import org.bellvec.structured.survey.Survey;
import org.bellvec.structured.survey.Totals;

/** Makes a model of a definition. It starts again whenever a formula turns out to read more than was thought. */
public final class Compilation {
    private Compilation() {}

    public static Model toModel(Definition definition, ModelOptions options) {
        try (Tasks tasks = new Tasks(options)) {
            while (true) {
                try {
                    return compile(new Pairs(definition, options), tasks, options.rowSumTolerance());
                } catch (UnexpectedRead read) {
                    read.learn();
                }
            }
        }
    }

    private static Model compile(Pairs pairs, Tasks tasks, double tolerance) {
        AllowedActions allowed = Screening.allowed(pairs, tasks);
        // A formula that fails everywhere is found before the tables are made.
        if (allowed.count(0) > 0) {
            new Diagnosis(pairs, tolerance, 0, allowed.action(0, 0)).checkPair();
        }
        Expectation expectation = new Expectation(pairs, tasks, tolerance);
        Structure structure = new Structure(pairs, allowed, new Rewards(pairs, tasks, tolerance), expectation);
        Survey survey = Survey.of(structure, tasks, tolerance);
        return new StructuredModel(frame(pairs), structure, Totals.of(structure, survey, tasks.threads()));
    }

    private static Frame frame(Pairs pairs) {
        Definition definition = pairs.definition;
        int start = definition.start.entrySet().stream()
                .mapToInt(part -> pairs.states.stride(part.getKey()) * part.getValue())
                .sum();
        Map<String, BitSet> sets = new LinkedHashMap<>();
        definition.sets.forEach((name, rule) -> sets.put(name, Screening.members(pairs, rule)));
        return new Frame(
                pairs.states.labels(),
                pairs.actions.labels(),
                definition.start.isEmpty() ? StartDistribution.unspecified() : StartDistribution.at(start),
                StateSets.of(sets),
                definition.holdsCosts);
    }
}
