package org.bellvec.structured.model;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.storage.Frame;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.survey.StateConditions;

/**
 * What a problem's models share, whichever rewards they pay.
 *
 * @param models by the name of the rewards, or {@link Payments#PAID}. Each is added as it is made.
 */
public record Statement(Frame frame, Pairs pairs, AllowedActions allowed, Map<String, Model> models) {
    Statement(Pairs pairs, AllowedActions allowed) {
        this(frame(pairs), pairs, allowed, new LinkedHashMap<>());
    }

    private static Frame frame(Pairs pairs) {
        Definition definition = pairs.definition;
        Map<String, BitSet> sets = new LinkedHashMap<>();
        definition.sets.forEach((name, rule) -> sets.put(name, StateConditions.members(pairs, rule)));
        return new Frame(
                pairs.states.labels(),
                Labels.ofParts(pairs.actions.parts()),
                definition.start.isEmpty() ? StartDistribution.unspecified() : StartDistribution.at(start(pairs)),
                StateSets.of(sets),
                definition.holdsCosts);
    }

    private static int start(Pairs pairs) {
        int cell = pairs.definition.start.entrySet().stream()
                .mapToInt(part -> pairs.states.box.stride(part.getKey()) * part.getValue())
                .sum();
        if (pairs.states.at(cell) < 0) {
            throw new IllegalArgumentException(
                    "The start (" + pairs.states.box.describe(cell) + ") is not possible(...)");
        }
        return pairs.states.at(cell);
    }
}
