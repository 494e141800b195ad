package org.bellvec.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The same sums on vectors. The compiler's own are slow to start, and a block's loops are short. */
final class VectorRoughBackup extends RoughBackup {
    private static final VectorSpecies<Float> FLOATS = Vectors.DOUBLES.withLanes(float.class);

    @Override
    void addColumns(float[] columns, int width, int height) {
        for (int at = height; at != width * height; at += height) {
            for (int piece = 0; piece != height; piece += FLOATS.length()) {
                FloatVector.fromArray(FLOATS, columns, piece)
                        .add(FloatVector.fromArray(FLOATS, columns, at + piece))
                        .intoArray(columns, piece);
            }
        }
    }

    @Override
    void finish(float[] sums, int from, int to, float scale, float shift, float[] out, float[] totals, int first) {
        FloatVector low = FloatVector.fromArray(FLOATS, lowest, 0);
        FloatVector high = FloatVector.fromArray(FLOATS, highest, 0);
        int whole = from + FLOATS.loopBound(to - from);
        for (int offset = from; offset != whole; offset += FLOATS.length()) {
            FloatVector result =
                    FloatVector.fromArray(FLOATS, sums, offset).mul(scale).add(shift);
            result.intoArray(out, first + offset);
            result.add(FloatVector.fromArray(FLOATS, totals, first + offset)).intoArray(totals, first + offset);
            low = result.blend(low, result.compare(VectorOperators.GE, low));
            high = result.blend(high, result.compare(VectorOperators.LE, high));
        }
        FloatVector.zero(FLOATS).add(low).intoArray(lowest, 0);
        FloatVector.zero(FLOATS).add(high).intoArray(highest, 0);
        super.finish(sums, whole, to, scale, shift, out, totals, first);
    }
}
