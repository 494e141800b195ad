package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collections;
import java.util.List;
import org.bellvec.linear.offline.PenalizedQ;
import org.bellvec.model.RewardRange;
import org.bellvec.offline.FitOptions;
import org.bellvec.offline.NumericLog;
import org.bellvec.tabular.ValueRange;
import org.junit.jupiter.api.Test;

class LongSightedFitTest {
    private static final double[] HERE = {0};

    /** The value of a state that pays 1 in each of these rows. */
    private static double value(double discount, int rows, boolean done) {
        ValueRange range = new ValueRange(RewardRange.of(0, 1), true, 1, discount, 0, true);
        FeatureMap<double[]> constant = new FeatureMap<>() {
            @Override
            public int dimension() {
                return 1;
            }

            @Override
            public void write(double[] state, int[] indices, double[] values) {
                values[0] = 1;
            }
        };
        List<NumericLog.Row> log = Collections.nCopies(rows, new NumericLog.Row(HERE, 0, 1, HERE, done));
        return new PenalizedQ(log, 1, constant, range, FitOptions.defaults()).value(List.of(HERE));
    }

    @Test
    void allOfAnEndlessRewardIsCounted() {
        assertThat(value(0.9999, 200, false)).isCloseTo(10_000, withinPercentage(0.6));
        assertThat(value(0.9, 2000, false)).isCloseTo(10, withinPercentage(0.01));
    }

    @Test
    void episodesThatEndSettleAtAnyDiscount() {
        assertThat(value(1 - 1e-12, 200, true)).isCloseTo(1, withinPercentage(0.01));
    }

    @Test
    void aFitThatDoesNotSettleIsRefused() {
        assertThatThrownBy(() -> value(1 - 1e-9, 1, false)).hasMessageContaining("has not settled");
    }
}
