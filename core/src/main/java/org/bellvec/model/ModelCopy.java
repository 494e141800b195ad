package org.bellvec.model;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Feeds one model's rows to a builder. */
final class ModelCopy {
    private ModelCopy() {}

    static Model of(Model model, ModelOptions options) {
        ModelBuilder builder = ModelBuilder.streaming(model.states(), model.actions(), options);
        Model copy = copyRows(model, builder, model, IntUnaryOperator.identity(), IntUnaryOperator.identity());
        return model.rewardNoise().isNone() ? copy : copy.withRewardNoise(model.rewardNoise());
    }

    static Model aligned(Model model, Model reference) {
        int[] states = places(model.stateLabels(), reference.stateLabels(), "state");
        int[] actions = places(model.actionLabels(), reference.actionLabels(), "action");
        return copyRows(
                model,
                ModelBuilder.of(reference.states(), reference.actions()),
                reference,
                state -> states[state],
                action -> actions[action]);
    }

    private static int[] places(Labels labels, Labels reference, String kind) {
        return IntStream.range(0, labels.size())
                .map(i -> reference
                        .indexOf(labels.name(i))
                        .orElseThrow(() -> new IllegalArgumentException(
                                "The " + kind + " '" + labels.name(i) + "' is not in the other model")))
                .toArray();
    }

    private static Model copyRows(
            Model model, ModelBuilder builder, Model names, IntUnaryOperator stateOf, IntUnaryOperator actionOf) {
        builder.stateLabels(names.stateLabels())
                .actionLabels(names.actionLabels())
                .start(names.start())
                .stateSets(names.stateSets())
                .holdsCosts(model.holdsCosts());
        for (int step = 0; step < model.steps().orElse(1); step++) {
            if (model.steps().isPresent()) {
                builder.step(step);
            }
            for (int from = 0; from < model.states(); from++) {
                int state = stateOf.applyAsInt(from);
                for (int index = 0; index < model.actionCount(step, from); index++) {
                    int action = actionOf.applyAsInt(model.action(step, from, index));
                    // Declares the action, so that one without transitions is refused and not dropped.
                    builder.actionReward(state, action, 0);
                    model.forEachTransition(
                            step, from, model.action(step, from, index), (next, probability, reward, done) -> {
                                if (done) {
                                    builder.ending(state, action, stateOf.applyAsInt(next), probability, reward);
                                } else {
                                    builder.transition(state, action, stateOf.applyAsInt(next), probability, reward);
                                }
                            });
                }
            }
        }
        return builder.build();
    }
}
