package org.bellvec.model;

/** Reads a model once through for its summary, and stores none of it. */
final class RowCount implements TransitionVisitor {
    private long pairs;
    private long transitions;
    private double lowest = Double.POSITIVE_INFINITY;
    private double highest = Double.NEGATIVE_INFINITY;
    private boolean canEnd;

    private RowCount() {}

    static ModelSummary of(Model model) {
        RowCount count = new RowCount();
        for (int step = 0; step < model.steps().orElse(1); step++) {
            for (int state = 0; state < model.states(); state++) {
                int actions = model.actionCount(step, state);
                count.pairs += actions;
                count.canEnd |= actions == 0;
                for (int index = 0; index < actions; index++) {
                    model.forEachTransition(step, state, model.action(step, state, index), count);
                }
            }
        }
        boolean any = count.transitions > 0;
        return ModelSummary.of(
                count.pairs, count.transitions, 0, any ? count.lowest : 0, any ? count.highest : 0, 0, count.canEnd);
    }

    @Override
    public void visit(int next, double probability, double reward, boolean done) {
        if (probability > 0) {
            transitions++;
            lowest = Math.min(lowest, reward);
            highest = Math.max(highest, reward);
            canEnd |= done;
        }
    }
}
