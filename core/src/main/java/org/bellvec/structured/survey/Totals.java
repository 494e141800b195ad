package org.bellvec.structured.survey;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.ModelSummary;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.expectation.Expectation;
import org.bellvec.structured.expectation.Factor;
import org.bellvec.structured.expectation.Structure;

/**
 * What a whole model's bounds and reports need.
 *
 * @param corners the most post-decision states that a pair is split among
 * @param splitting the variables whose values are split between points of their grids
 */
public record Totals(ModelSummary summary, RowFacts facts, Fingerprint fingerprint, int corners, List<Axis> splitting) {
    /** For sweeps that add the terms apart, with so many roundings for each. */
    public Totals withTermsApart(int additions, TermSizes sizes) {
        RowFacts apart = facts.withTermsApart(additions + 2 * corners, sizes.positive(), sizes.negative());
        return new Totals(summary, apart, fingerprint, corners, splitting);
    }

    public static Totals of(Structure structure, Survey survey, long pairs, int threads) {
        Expectation expectation = structure.expectation();
        List<Axis> splitAxes = Arrays.stream(expectation.index.computed)
                .filter(axis -> survey.splitting.get(axis.slot))
                .toList();
        int corners = 1 << splitAxes.size();

        // Each factor is one more sum, so their roundings add up although their lengths multiply.
        int roundings = corners + 4 * splitAxes.size();
        double sumError = 2 * ROUNDOFF * splitAxes.size();
        double rescale = structure.rewards().largestRescale();
        for (Factor factor : expectation.factors) {

            roundings += factor.roundings;
            sumError += (factor.sumError + ROUNDOFF) * (1 + sumError);
            rescale = Math.max(rescale, factor.largestRescale);
        }
        double lowest = pairs == 0 ? 0 : survey.rewards[0] + 0.0;
        double highest = pairs == 0 ? 0 : survey.rewards[1] + 0.0;
        boolean canEnd = structure.allowed().canEnd();
        long transitions = (long) Math.min(0x1p58, (double) pairs * corners * expectation.longestRow());
        Stream<Axis> splitRewards = structure.pairs().definition.variables.stream()
                .filter(variable -> survey.splitting.get(variable.slot)
                        && structure.rewards().isAveragedAt(variable));
        Stream<Axis> splitOutcomes = expectation.factors.stream().flatMap(factor -> factor.splitting.stream());
        return new Totals(
                ModelSummary.of(pairs, transitions, structure.pairs().bytes(), lowest, highest, rescale, canEnd),
                new RowFacts(roundings, sumError, lowest, highest, 0, canEnd),
                new Fingerprint(structure, threads),
                corners,
                Definition.inOrder(Stream.of(splitAxes.stream(), splitRewards, splitOutcomes)
                        .flatMap(some -> some)));
    }
}
