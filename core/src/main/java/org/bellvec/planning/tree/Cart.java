package org.bellvec.planning.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.planning.tree.Costs.Tally;
import org.bellvec.planning.tree.Tree.Branch;
import org.bellvec.planning.tree.Tree.Leaf;
import org.bellvec.runtime.Interrupted;

/**
 * A tree of few leaves and low cost, by CART with misclassification costs (Breiman, Friedman, Olshen and Stone 1984). It grows two
 * levels at a time and prunes back. In between it chooses each split anew for the subtrees below it, as in tree alternating
 * optimisation (Carreira-Perpiñán and Tavallali 2018).
 */
final class Cart {
    /** A tree must cost less than this share of another to be worth more leaves or another pass. */
    private static final double WORTHWHILE = 0.999;

    private record Priced(Tree tree, double cost) {}

    private final Sample all;
    private final int[] actions;
    private final Costs costs;
    private final Costs gini;
    private final int mostLeaves;

    /** Takes over the regrets, which are by situation and by one of the ascending actions. */
    Cart(Sample all, double[] weights, int[] actions, double[][] regrets, int mostLeaves) {
        this.all = all;
        this.actions = actions;
        this.mostLeaves = mostLeaves;
        for (int situation = 0; situation < weights.length; situation++) {
            for (int choice = 0; choice < actions.length; choice++) {
                regrets[situation][choice] *= weights[situation];
            }
        }
        costs = new Costs(regrets, actions.length);
        gini = costs.gini(weights);
    }

    /** The cheapest of what becomes of an earlier tree, and of a new one under each impurity. */
    Tree fit(Tree earlier) {
        Priced best = improve(earlier, costs);
        for (Costs impurity : List.of(costs, gini)) {
            Priced other = improve(new Leaf(actions[0]), impurity);
            best = other.cost < best.cost ? other : best;
        }
        return best.tree;
    }

    private Priced improve(Tree start, Costs first) {
        Priced best = prune(realign(start, all));
        Costs impurity = first;
        for (int failures = 0; failures < 2; ) {
            Priced next = prune(realign(prune(grow(best.tree, all, impurity, 2)).tree, all));
            if (next.cost < WORTHWHILE * best.cost) {
                failures = 0;
                best = next;
            } else {
                failures++;
                impurity = impurity.equals(gini) ? costs : gini;
            }
        }
        return best;
    }

    /** Adds levels below each leaf. Pruning gives the new leaves their actions. */
    private Tree grow(Tree tree, Sample sample, Costs impurity, int levels) {
        Interrupted.check();
        if (tree instanceof Branch(Split split, Tree yes, Tree no)) {
            return new Branch(
                    split,
                    grow(yes, sample.where(split, true), impurity, levels),
                    grow(no, sample.where(split, false), impurity, levels));
        }
        return levels == 0
                ? tree
                : SplitSearch.best(sample, impurity)
                        .map(split -> grow(new Branch(split, tree, tree), sample, impurity, levels - 1))
                        .orElse(tree);
    }

    /** From the root down, finds the split that best shares the situations between a node's two subtrees. */
    private Tree realign(Tree tree, Sample sample) {
        Interrupted.check();
        if (!(tree instanceof Branch branch)) {
            return tree;
        }
        List<Tree> sides = List.of(branch.yes(), branch.no());
        double[][] table = new double[all.members().length][];
        for (int situation : sample.members()) {
            table[situation] = new double[] {cost(branch.yes(), situation), cost(branch.no(), situation)};
        }
        Costs bySide = new Costs(table, 2);
        Split split = SplitSearch.best(sample, bySide).orElse(branch.split());
        Sample yes = sample.where(split, true);
        Sample no = sample.where(split, false);
        int first = bySide.tally(yes.members()).best();
        int second = bySide.tally(no.members()).best();
        return first == second
                ? realign(sides.get(first), sample)
                : new Branch(split, realign(sides.get(first), yes), realign(sides.get(second), no));
    }

    private double cost(Tree tree, int situation) {
        return costs.of(situation, Arrays.binarySearch(actions, tree.action(part -> all.point(part, situation))));
    }

    private Priced prune(Tree tree) {
        List<Priced> bySize = prunings(tree, all, costs.tally());
        double least = bySize.stream().mapToDouble(Priced::cost).min().orElseThrow();
        return bySize.stream()
                .filter(pruned -> WORTHWHILE * pruned.cost <= least)
                .findFirst()
                .orElseThrow();
    }

    /** The cheapest pruning with 1 leaf, with 2, and so on. It adds the sample to the parent's tally. */
    private List<Priced> prunings(Tree tree, Sample sample, Tally parent) {
        List<Priced> bySize = new ArrayList<>();
        Tally tally = tree instanceof Leaf ? costs.tally(sample.members()) : costs.tally();
        if (tree instanceof Branch(Split split, Tree yes, Tree no)) {
            List<Priced> first = prunings(yes, sample.where(split, true), tally);
            List<Priced> second = prunings(no, sample.where(split, false), tally);
            for (int i = 0; i < first.size(); i++) {
                for (int j = 0; j < second.size() && i + j + 2 <= mostLeaves; j++) {
                    Priced both = new Priced(
                            new Branch(split, first.get(i).tree, second.get(j).tree),
                            first.get(i).cost + second.get(j).cost);
                    if (i + j == bySize.size()) {
                        bySize.add(both);
                    } else if (both.cost < bySize.get(i + j).cost) {
                        bySize.set(i + j, both);
                    }
                }
            }
        }
        bySize.addFirst(new Priced(new Leaf(actions[tally.best()]), tally.sums[tally.best()]));
        parent.add(tally, 1);
        return bySize;
    }
}
