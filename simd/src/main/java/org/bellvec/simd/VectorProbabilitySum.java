package org.bellvec.simd;

import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

/** The same exact sums, a lane at a time. */
final class VectorProbabilitySum extends ProbabilitySum {
    @Override
    boolean add(double[] entries, int from, int to) {
        DoubleVector firsts = DoubleVector.zero(DOUBLES);
        DoubleVector seconds = firsts;
        DoubleVector thirds = firsts;
        DoubleVector least = DoubleVector.broadcast(DOUBLES, 1.0);
        int whole = from + DOUBLES.loopBound(to - from);
        for (int i = from; i != whole; i += LANES) {
            DoubleVector entry = DoubleVector.fromArray(DOUBLES, entries, i);
            DoubleVector first = entry.add(COARSE).sub(COARSE);
            DoubleVector rest = entry.sub(first);
            DoubleVector second = rest.add(MIDDLE).sub(MIDDLE);
            firsts = firsts.add(first);
            seconds = seconds.add(second);
            thirds = thirds.add(rest.sub(second).add(FINE).sub(FINE));
            least = least.blend(entry, entry.lt(least));
        }
        coarse += firsts.reduceLanes(VectorOperators.ADD);
        middle += seconds.reduceLanes(VectorOperators.ADD);
        fine += thirds.reduceLanes(VectorOperators.ADD);
        return least.reduceLanes(VectorOperators.MIN) > 0 && super.add(entries, whole, to);
    }
}
