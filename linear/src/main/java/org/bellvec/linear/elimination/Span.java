package org.bellvec.linear.elimination;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.bellvec.linear.lsvi.ActionRows;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.planning.ActionValues;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Memory;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;

/** The functions of a step's pairs that are linear in the features, as an orthonormal basis, so collinear ones do no harm. */
public final class Span {
    private final Model model;
    private final int step;
    private final IntArrayList states = new IntArrayList();
    private final IntArrayList actions = new IntArrayList();
    private final DMatrixRMaj basis;
    private int rank;

    public Span(Model model, Features features, int step) {
        Interrupted.check();
        this.model = model;
        this.step = step;
        for (int state = 0; state < model.states(); state++) {
            for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                states.add(state);
                actions.add(model.action(step, state, slot));
            }
        }
        DMatrixRMaj matrix = newMatrix(features.dimension());
        ActionRows rows = new ActionRows(features.dimension());
        for (int pair = 0; pair < states.size(); pair++) {
            double[] vector = rows.clear().add(features, step, states.getInt(pair), actions.getInt(pair));
            System.arraycopy(vector, 0, matrix.data, pair * vector.length, vector.length);
        }
        SingularValueDecomposition_F64<DMatrixRMaj> svd = DecompositionFactory_DDRM.svd(true, false, true);
        if (!svd.decompose(matrix)) {
            throw new IllegalArgumentException(
                    "The features of step " + step + " have no singular value decomposition in double precision");
        }
        basis = svd.getU(null, false);
        double threshold = SingularOps_DDRM.singularThreshold(svd);
        for (int column = 0; column < basis.numCols; column++) {
            if (svd.getSingularValues()[column] > threshold) {
                rank++;
            } else {
                CommonOps_DDRM.scaleCol(0, basis, column);
            }
        }
    }

    private DMatrixRMaj newMatrix(int columns) {
        long entries = (long) states.size() * columns;
        Memory.requireHeap("The projection", 4.0 * Double.BYTES * (double) entries);
        Memory.grownCapacity("The projection", entries, 1);
        return new DMatrixRMaj(states.size(), columns);
    }

    public int rank() {
        return rank;
    }

    public DMatrixRMaj column(ActionValues function) {
        DMatrixRMaj column = newMatrix(1);
        Arrays.setAll(column.data, pair -> function.q(step, states.getInt(pair), actions.getInt(pair)));
        return column;
    }

    /** A column for each successor, and the rewards last. */
    public DMatrixRMaj rewardsAndTransitions() {
        DMatrixRMaj matrix = newMatrix(model.states() + 1);
        for (int i = 0; i < states.size(); i++) {
            int pair = i;
            model.forEachTransition(
                    step, states.getInt(pair), actions.getInt(pair), (next, probability, reward, done) -> {
                        matrix.add(pair, next, done ? 0 : probability);
                        matrix.add(pair, model.states(), probability * reward);
                    });
        }
        return matrix;
    }

    /** Subtracts each column's projection from it, in place. */
    public DMatrixRMaj residual(DMatrixRMaj columns) {
        CommonOps_DDRM.multAdd(-1, basis, CommonOps_DDRM.multTransA(basis, columns, null), columns);
        return columns;
    }
}
