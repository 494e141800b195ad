package org.bellvec.offline;

/** Lower confidence bounds on what one pair does. */
interface Confidence {
    /** On the probability of a set of outcomes, which has these of the pair's samples and of its distinct outcomes. */
    double ofSet(long hits, int members, long samples, int outcomes);

    /** On the mean of rewards in [0, width]. The scatter is the sum of their squared distances from their own mean. */
    double ofReward(double mean, double scatter, long samples, double width);

    /** The pair's steps whose outcomes the log has cut off, if these bounds allow for them. Only a proof has to. */
    default Counts.Rewards cutOff(Counts counts, int pair) {
        return Counts.Rewards.NONE;
    }

    /** Each bound alone fails with probability e^−logTerm. That is enough caution to choose a policy with. */
    record Pointwise(double logTerm) implements Confidence {
        @Override
        public double ofSet(long hits, int members, long samples, int outcomes) {
            return lowerMean((double) hits / (double) samples, logTerm / (double) samples);
        }

        /** The better of the bound for the range, and Maurer and Pontil's for the variance. */
        @Override
        public double ofReward(double mean, double scatter, long samples, double width) {
            double n = (double) samples;
            double byRange = width == 0 ? 0 : width * lowerMean(Math.min(1, mean / width), logTerm / n);
            if (samples == 1) {
                return byRange;
            }
            double radius = Math.sqrt(2 * scatter / (n - 1) * logTerm / n) + 7 * width * logTerm / (3 * (n - 1));
            return Math.max(byRange, mean - radius);
        }

        /**
         * A lower bound p on the mean of samples in [0,1], given their average q. It solves Bernstein's
         * (q − p)² = 2·rate·(1 − p)(p + (q − p)/3), or at q = 1 the exact −ln p = rate.
         */
        static double lowerMean(double q, double rate) {
            if (q == 1) {
                return StrictMath.exp(-rate);
            }
            double a = 1 + 4 * rate / 3;
            double b = 2 * rate * (5 * q - 2) / 3;
            double gap = (b + Math.sqrt(b * b + 8 * a * rate * q * (1 - q))) / (2 * a);
            return gap < q ? q - gap : 0;
        }
    }

    /**
     * All bounds hold together with probability 1 − δ: for all pairs, for all sets, so that values and policies may depend on the
     * log, and for all counts, so that those may depend on the outcomes. Each pair has an equal share of δ, half for its reward.
     *
     * <p>The union is over the sets of a pair's own outcomes, and not of all states. Number the outcomes as they first occur, and toss
     * a coin for each to say whether it is a member. Count a sample as a success if it repeats an earlier one that is a member. What
     * would be a success is then known beforehand, and is no likelier than the whole set, so {@link BettingBounds#probability} holds.
     * A set of m among k outcomes so gives up m samples, and has the share 2⁻ᵏ.
     */
    record Simultaneous(double logTerm) implements Confidence {
        private static final double LOG_2 = StrictMath.log(2);

        static Simultaneous of(double pairs, double delta) {
            return new Simultaneous(StrictMath.log(2 * pairs) - StrictMath.log(delta));
        }

        @Override
        public Counts.Rewards cutOff(Counts counts, int pair) {
            return counts.cutOff.getOrDefault(pair, Counts.Rewards.NONE);
        }

        @Override
        public double ofSet(long hits, int members, long samples, int outcomes) {
            return BettingBounds.probability((double) (hits - members), (double) samples, logTerm + outcomes * LOG_2);
        }

        @Override
        public double ofReward(double mean, double scatter, long samples, double width) {
            return BettingBounds.mean(mean, scatter / (double) samples, (double) samples, logTerm);
        }
    }
}
