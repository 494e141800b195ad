package org.bellvec.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The same sums on vectors. The compiler's own are slow to start, and a block's loops are short. */
final class VectorRoughBackup extends RoughBackup {
    private static final VectorSpecies<Float> FLOATS = Vectors.DOUBLES.withLanes(float.class);

    @Override
    void addColumns(float[] columns, int width, int height) {
        for (int piece = 0; piece != height; piece += FLOATS.length()) {
            FloatVector sum = FloatVector.zero(FLOATS);
            for (int at = piece, end = piece + width * height; at != end; at += height) {
                sum = sum.add(FloatVector.fromArray(FLOATS, columns, at));
            }
            sum.intoArray(columns, piece);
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
            low = low.blend(result, result.lt(low));
            high = high.blend(result, high.lt(result));
        }
        low.intoArray(lowest, 0);
        high.intoArray(highest, 0);
        super.finish(sums, whole, to, scale, shift, out, totals, first);
    }
}
