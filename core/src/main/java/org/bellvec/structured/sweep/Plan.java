package org.bellvec.structured.sweep;

import org.bellvec.structured.definition.Declaration;
import org.bellvec.structured.elimination.Elimination;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.survey.Totals;
import org.jspecify.annotations.Nullable;

/**
 * How a problem's sweeps find the best actions: by a search that trusts a declaration, else by an elimination, else pair by pair.
 * The operators of all its steps share one.
 */
public record Plan(
        Structure structure,
        Totals totals,
        @Nullable Elimination elimination,
        @Nullable Declaration trusted) {
    public Plan trusting(Declaration declaration) {
        return new Plan(structure, totals, null, declaration);
    }
}
