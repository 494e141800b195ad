package org.bellvec.io.format;

import org.bellvec.builder.IntervalModelBuilder;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.storage.Frame;

/** The builder for each kind of row, as a reader sees it. Steps, and states within a step, come in ascending order. */
public interface ModelSink {
    static ModelSink of(RowKind kind, Frame frame, ModelOptions options) {
        return switch (kind) {
            case PROBABILITIES -> new OfProbabilities(frame, options);
            case INTERVALS -> new OfIntervals(frame, options);
            case RATES -> new OfRates(frame, options);
        };
    }

    void step(int step);

    /** What a pair pays a step or a unit of time, whatever happens. The pair's outcomes follow it. */
    void pairReward(int state, int action, double reward);

    /** The weight is a probability, a rate, or the lower end of an interval. Only an interval has an upper end. */
    void add(int state, int action, int next, double weight, double upper, double reward, boolean ends);

    Model build();

    /** Packs as it goes. */
    final class OfProbabilities implements ModelSink {
        private final ModelBuilder builder;

        OfProbabilities(Frame frame, ModelOptions options) {
            builder = ModelBuilder.streaming(
                            frame.states().size(), frame.actions().size(), options)
                    .stateLabels(frame.states())
                    .actionLabels(frame.actions())
                    .start(frame.start())
                    .stateSets(frame.sets())
                    .holdsCosts(frame.holdsCosts());
        }

        @Override
        public void step(int step) {
            builder.step(step);
        }

        @Override
        public void pairReward(int state, int action, double reward) {
            builder.actionReward(state, action, reward);
        }

        @Override
        public void add(int state, int action, int next, double weight, double upper, double reward, boolean ends) {
            if (ends) {
                builder.ending(state, action, next, weight, reward);
            } else {
                builder.transition(state, action, next, weight, reward);
            }
        }

        @Override
        public Model build() {
            return builder.build();
        }
    }

    /** Adds a pair's reward to each of its outcomes. */
    final class OfIntervals implements ModelSink {
        private final IntervalModelBuilder builder;
        private int paidState = -1;
        private int paidAction;
        private double pairReward;

        OfIntervals(Frame frame, ModelOptions options) {
            builder = IntervalModelBuilder.of(
                            frame.states().size(), frame.actions().size(), options)
                    .stateLabels(frame.states())
                    .actionLabels(frame.actions())
                    .start(frame.start())
                    .stateSets(frame.sets())
                    .holdsCosts(frame.holdsCosts());
        }

        @Override
        public void step(int step) {
            builder.step(step);
        }

        @Override
        public void pairReward(int state, int action, double reward) {
            paidState = state;
            paidAction = action;
            pairReward = reward;
        }

        @Override
        public void add(int state, int action, int next, double weight, double upper, double reward, boolean ends) {
            double paid = reward + (state == paidState && action == paidAction ? pairReward : 0);
            if (ends) {
                builder.ending(state, action, next, weight, upper, paid);
            } else {
                builder.transition(state, action, next, weight, upper, paid);
            }
        }

        @Override
        public Model build() {
            return builder.build();
        }
    }

    /** An outcome's reward is paid at each event. */
    final class OfRates implements ModelSink {
        private final RateModelBuilder builder;

        OfRates(Frame frame, ModelOptions options) {
            builder = RateModelBuilder.of(frame.states().size(), frame.actions().size(), options)
                    .stateLabels(frame.states())
                    .actionLabels(frame.actions())
                    .start(frame.start())
                    .stateSets(frame.sets())
                    .holdsCosts(frame.holdsCosts());
        }

        @Override
        public void step(int step) {
            throw new IllegalStateException("Continuous time has no steps");
        }

        @Override
        public void pairReward(int state, int action, double reward) {
            builder.rewardRate(state, action, reward);
        }

        @Override
        public void add(int state, int action, int next, double weight, double upper, double reward, boolean ends) {
            if (ends) {
                builder.ending(state, action, next, weight, reward);
            } else {
                builder.transition(state, action, next, weight, reward);
            }
        }

        @Override
        public Model build() {
            return builder.build();
        }
    }
}
