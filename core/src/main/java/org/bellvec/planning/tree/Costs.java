package org.bellvec.planning.tree;

/** What each choice costs in each situation, and the impurity of a set of situations that follows from it. */
final class Costs {
    private final double[][] table;
    private final int choices;
    /** Each situation's weight and cheapest choice. Empty unless the impurity is Gini's. */
    private final double[] weights;

    private final int[] cheapest;

    /** The impurity is the cost of the one best choice. The table is by situation and choice, and includes the weights. */
    Costs(double[][] table, int choices) {
        this(table, choices, new double[0]);
    }

    private Costs(double[][] table, int choices, double[] weights) {
        this.table = table;
        this.choices = choices;
        this.weights = weights;
        cheapest = new int[weights.length];
        for (int situation = 0; situation < weights.length; situation++) {
            cheapest[situation] = least(table[situation]);
        }
    }

    /**
     * The impurity is the cost of making each choice as often as it is the best. It also rewards a split that changes no choice
     * yet, as the first of two that cut off a corner.
     */
    Costs gini(double[] situationWeights) {
        return new Costs(table, choices, situationWeights);
    }

    double of(int situation, int choice) {
        return table[situation][choice];
    }

    Tally tally(int... situations) {
        Tally tally = new Tally();
        for (int situation : situations) {
            tally.add(situation);
        }
        return tally;
    }

    private static int least(double[] costs) {
        int least = 0;
        for (int choice = 1; choice < costs.length; choice++) {
            least = costs[choice] < costs[least] ? choice : least;
        }
        return least;
    }

    /** The sums over some situations. */
    final class Tally {
        final double[] sums = new double[choices];
        private final double[] votes = new double[weights.length == 0 ? 0 : choices];

        void add(int situation) {
            double[] row = table[situation];
            for (int choice = 0; choice < choices; choice++) {
                sums[choice] += row[choice];
            }
            if (votes.length > 0) {
                votes[cheapest[situation]] += weights[situation];
            }
        }

        void add(Tally other, double sign) {
            for (int choice = 0; choice < choices; choice++) {
                sums[choice] += sign * other.sums[choice];
            }
            for (int choice = 0; choice < votes.length; choice++) {
                votes[choice] += sign * other.votes[choice];
            }
        }

        int best() {
            return least(sums);
        }

        double impurity() {
            double cost = 0;
            double weight = 0;
            for (int choice = 0; choice < votes.length; choice++) {
                // A difference of sums can be rounded below 0.
                cost += Math.max(0, votes[choice]) * sums[choice];
                weight += Math.max(0, votes[choice]);
            }
            return weight > 0 ? cost / weight : sums[best()];
        }
    }
}
