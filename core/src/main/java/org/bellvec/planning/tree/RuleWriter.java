package org.bellvec.planning.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bellvec.model.Model;
import org.bellvec.planning.PolicyTree.Condition;
import org.bellvec.planning.PolicyTree.Relation;
import org.bellvec.planning.PolicyTree.Rule;
import org.bellvec.planning.tree.Tree.Branch;
import org.bellvec.planning.tree.Tree.Leaf;
import org.bellvec.runtime.Interrupted;

/** Turns each leaf into a rule, with the splits above it merged part by part. */
final class RuleWriter {
    private record Answer(Split split, boolean yes) {}

    private record Path(List<Answer> answers, int action) {}

    private final Model model;
    private final TreePolicy policy;
    private final List<Path> paths = new ArrayList<>();
    /** The same tree, whose leaves hold their places among the paths. */
    private final Tree numbered;

    RuleWriter(Model model, TreePolicy policy) {
        this.model = model;
        this.policy = policy;
        numbered = number(policy.tree(), List.of());
    }

    private Tree number(Tree tree, List<Answer> above) {
        return switch (tree) {
            case Leaf(int action) -> {
                paths.add(new Path(above, action));
                yield new Leaf(paths.size() - 1);
            }
            case Branch(Split split, Tree yes, Tree no) ->
                new Branch(split, number(yes, with(above, split, true)), number(no, with(above, split, false)));
        };
    }

    private static List<Answer> with(List<Answer> above, Split split, boolean yes) {
        return Stream.concat(above.stream(), Stream.of(new Answer(split, yes))).toList();
    }

    List<Rule> rules() {
        boolean[] allowed = alwaysAllowed();
        List<Rule> rules = new ArrayList<>();
        for (Path path : paths) {
            List<Condition> conditions = new ArrayList<>();
            for (int part = 0; part < policy.parts().size(); part++) {
                int asked = part;
                List<Answer> answers = path.answers.stream()
                        .filter(answer -> answer.split.part() == asked)
                        .toList();
                Part own = policy.parts().get(part);
                if (!answers.isEmpty()) {
                    conditions.addAll(own.ordered ? range(own, answers) : List.of(names(own, answers)));
                }
            }
            rules.add(new Rule(
                    conditions, path.action, model.actionLabels().describe(path.action), allowed[rules.size()]));
        }
        return rules;
    }

    private boolean[] alwaysAllowed() {
        boolean[] allowed = new boolean[paths.size()];
        Arrays.fill(allowed, true);
        for (int step = 0; step < policy.steps().orElse(1); step++) {
            Interrupted.check();
            for (int state = 0; state < model.states(); state++) {
                int leaf = leaf(step, state);
                allowed[leaf] &= model.actionCount(step, state) == 0
                        || model.indexOfAction(step, state, paths.get(leaf).action) >= 0;
            }
        }
        return allowed;
    }

    private int leaf(int step, int state) {
        return numbered.action(part -> policy.parts().get(part).point(step, state));
    }

    private static List<Condition> range(Part part, List<Answer> answers) {
        int above = thresholds(answers, false).max().orElse(-1);
        int atMost = thresholds(answers, true).min().orElse(part.size());
        if (above >= 0 && atMost == above + 1 && part.threshold(atMost).equals(part.label(atMost))) {
            return List.of(new Condition(part.name, Relation.AMONG, List.of(part.label(atMost))));
        }
        List<Condition> ends = new ArrayList<>();
        if (above >= 0) {
            ends.add(new Condition(part.name, Relation.ABOVE, List.of(part.threshold(above))));
        }
        if (atMost < part.size()) {
            ends.add(new Condition(part.name, Relation.AT_MOST, List.of(part.threshold(atMost))));
        }
        return ends;
    }

    private static IntStream thresholds(List<Answer> answers, boolean yes) {
        return answers.stream().filter(answer -> answer.yes == yes).mapToInt(answer -> answer.split.threshold());
    }

    /** Lists the names that reach the leaf or those that do not, whichever are fewer. */
    private static Condition names(Part part, List<Answer> answers) {
        boolean[] reaches = new boolean[part.size()];
        int count = 0;
        for (int point = 0; point < reaches.length; point++) {
            int asked = point;
            reaches[point] = answers.stream().allMatch(answer -> answer.split.holds(asked) == answer.yes);
            count += reaches[point] ? 1 : 0;
        }
        boolean among = count <= reaches.length - count;
        List<String> listed = IntStream.range(0, reaches.length)
                .filter(point -> reaches[point] == among)
                .mapToObj(part::label)
                .toList();
        return new Condition(part.name, among ? Relation.AMONG : Relation.NOT_AMONG, listed);
    }
}
