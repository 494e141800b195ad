package org.bellvec.linear;

import java.util.OptionalDouble;
import org.bellvec.runtime.Require;

/** The settings of Bellman-error UCB. Immutable: each {@code with} method returns a changed copy. */
public final class BellmanUcbOptions {
    private static final double DEFAULT_DELTA = 0.05;

    /** Of the proven threshold. It was tuned. */
    private static final double PRACTICAL_SHARE = 0.001;

    private final double share;
    private final double scale;
    private final double delta;
    private final double packingRadius;
    final OptionalDouble cap;

    private BellmanUcbOptions(double share, double scale, double delta, double packingRadius, OptionalDouble cap) {
        this.share = share;
        this.scale = scale;
        this.delta = delta;
        this.packingRadius = packingRadius;
        this.cap = cap;
    }

    /** A tuned small share of the proven threshold. It carries no guarantee. */
    public static BellmanUcbOptions practical() {
        return new BellmanUcbOptions(PRACTICAL_SHARE, 1, DEFAULT_DELTA, 0, OptionalDouble.empty());
    }

    /**
     * β² = 2 ln(16|F|²|G|/δ²), for returns scaled to [0,1]. With bounded rewards and a class that is realizable and
     * complete, Q* then stays in the confidence set with probability 1 − δ.
     */
    public static BellmanUcbOptions theory(double delta) {
        return new BellmanUcbOptions(1, 1, Require.probability("delta", delta), 0, OptionalDouble.empty());
    }

    /** Multiplies β². */
    public BellmanUcbOptions withScale(double factor) {
        return new BellmanUcbOptions(share, Require.nonNegative("scale", factor), delta, packingRadius, cap);
    }

    /** For classes that are ε-packings of infinite ones, with returns scaled to [0,1]: adds 4εt(4 + ε)H to β². */
    public BellmanUcbOptions withPackingRadius(double epsilon) {
        return new BellmanUcbOptions(share, scale, delta, Require.nonNegative("packing radius", epsilon), cap);
    }

    /** As {@link LsviUcbOptions#withCap}. */
    public BellmanUcbOptions withCap(double bestReturn) {
        return new BellmanUcbOptions(share, scale, delta, packingRadius, OptionalDouble.of(bestReturn));
    }

    /** β² after this many episodes, given ln(|F|²|G|). */
    double threshold(double logSizes, long episodes, int horizon) {
        double packing = 4 * packingRadius * (double) episodes * (4 + packingRadius) * horizon;
        return share * scale * (2 * (StrictMath.log(16 / (delta * delta)) + logSizes) + packing);
    }
}
