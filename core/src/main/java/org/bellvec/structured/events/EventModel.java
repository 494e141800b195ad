package org.bellvec.structured.events;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.bellvec.backup.Events;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.structured.model.StatedModel;

/** The model of a problem in continuous time: its uniformised chain (Jensen 1953, Lippman 1975), with rewards per unit of time. */
final class EventModel extends StatedModel implements Events {
    private final EventTable table;
    private final int name;
    private final EventOperator operator;
    private final ModelSummary summary;

    /** Takes the name of the rewards, and their index in the table. */
    EventModel(EventTable table, String paid, int name) {
        super(table.statement, paid);
        this.table = table;
        this.name = name;
        RowFacts facts = table.facts(name);
        operator = new EventOperator(table, name, facts, this);
        long pairs = statement.allowed().total(1, states());
        summary = ModelSummary.of(
                pairs,
                pairs * table.longestRow,
                statement.pairs().bytes(),
                facts.lowestReward(),
                facts.highestReward(),
                0,
                facts.canEnd());
    }

    @Override
    public double reward(int step, int state, int action) {
        available(step, state, action);
        double reward = 0;
        for (int group = 0; group < table.groups.size(); group++) {
            reward += table.option(group, state, action).rewards()[name][state % EventTable.BLOCK];
        }
        return reward;
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        double reward = reward(step, state, action);
        int row = state % EventTable.BLOCK;
        double duration = 1 / table.uniformRate;
        CompensatedSum staying = new CompensatedSum();
        staying.add(1);
        for (int group = 0; group < table.groups.size(); group++) {
            for (Option.Move move : table.option(group, state, action).moves()) {
                double probability = move.rates()[row] * duration;
                if (probability > 0) {
                    staying.add(-probability);
                    visitor.visit(move.targets()[row], probability, reward, false);
                }
            }
        }
        visitor.visit(state, staying.value(), reward, false);
    }

    @Override
    public Lister newLister() {
        return new EventLister(statement.pairs(), paid);
    }

    @Override
    public OptionalDouble uniformRate() {
        return OptionalDouble.of(table.uniformRate);
    }

    @Override
    public Operator operator(int step) {
        return operator;
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }

    @Override
    public Optional<Shortcut> shortcut() {
        return Optional.empty();
    }

    @Override
    public List<String> notes() {
        return noteOnSplits(table.splitting);
    }
}
