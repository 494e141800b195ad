package org.bellvec.solver.logit;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.backup.RowFacts;
import org.bellvec.graph.Choices;
import org.bellvec.model.Policy;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.simd.Blas;
import org.bellvec.simd.Change;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.PolicyBackup;

/** A given policy's backup under logit choice: each state is also paid the temperature times the entropy of its choice. */
public final class EntropyBackup implements PolicyBackup {
    private final Bellman bellman;
    private final PolicyBackup plain;
    private final double temperature;
    private final double[] entropies;
    private final int mostActions;

    public EntropyBackup(Bellman bellman, int step, Policy policy, double temperature) {
        this.bellman = bellman;
        this.temperature = temperature;
        plain = bellman.under(step, policy);
        entropies = bellman.newValues();
        CompensatedSum sum = new CompensatedSum();
        int most = 1;
        for (int state = 0; state < bellman.states(); state++) {
            sum.clear();
            Choices.forEach(
                    bellman.model(), policy, step, state, (_, _, chance) -> sum.add(-chance * StrictMath.log(chance)));
            entropies[state] = sum.value();
            most = Math.max(most, bellman.model().actionCount(step, state));
        }
        mostActions = most;
    }

    @Override
    public Change apply(double[] values, double[] out) {
        plain.apply(values, out);
        Blas.addScaled(out, temperature, entropies, 0, bellman.states());
        return bellman.measure(values, out);
    }

    @Override
    public void applyWithoutRewards(double[] values, double[] out) {
        plain.applyWithoutRewards(values, out);
    }

    @Override
    public double error(double before, double after) {
        return plain.error(before, after + temperature * StrictMath.log(mostActions))
                + ROUNDOFF * after
                + LogitBackup.entropyError(temperature, mostActions);
    }

    @Override
    public double choices() {
        return plain.choices();
    }

    @Override
    public RowFacts facts() {
        return plain.facts();
    }
}
