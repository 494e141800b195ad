package org.bellvec.structured.survey;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.TensorKernels;
import org.bellvec.structured.batch.Batcher;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Index;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Pairs.Lookup;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.expectation.Structure;

/** One pass over the allowed pairs, which checks each and finds what bounds and summaries need. */
public final class Survey {
    long pairs;
    /** The lowest and the highest. */
    final double[] rewards = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    /** The slots of the computed variables that fall between points. */
    final BitSet splitting = new BitSet();

    private Survey() {}

    public static Survey of(Structure structure, Tasks tasks, double tolerance) {
        Pairs space = structure.pairs();
        // Each is NaN where a factor has no row.
        List<Lookup> checks = structure.expectation().factors.stream()
                .filter(factor -> factor.hasEmptyRows)
                .map(factor -> new Lookup(new Index(space, factor.inputs, Map.of()), factor.lengths()))
                .toList();
        Survey all = new Survey();
        tasks.map(
                        "Checking",
                        space.states.size(),
                        space.actions.size(),
                        () -> new Surveyor(structure, checks, tolerance),
                        Surveyor::survey)
                .forEach(all::include);
        return all;
    }

    private void include(Survey part) {
        pairs += part.pairs;
        rewards[0] = Math.min(rewards[0], part.rewards[0]);
        rewards[1] = Math.max(rewards[1], part.rewards[1]);
        splitting.or(part.splitting);
    }

    private static final class Surveyor extends Batcher {
        private final Structure structure;
        private final List<Lookup> checks;
        private final double tolerance;
        private final List<Axis> computed;
        private final TensorKernels kernels = Sweeper.resolve(Kernels.AUTO).tensors();
        private final double[] numbers = new double[Columns.ROWS];
        private final double[] scratch = new double[Columns.ROWS];

        private Survey found = new Survey();

        Surveyor(Structure structure, List<Lookup> checks, double tolerance) {
            super(structure.pairs());
            this.structure = structure;
            this.checks = checks;
            this.tolerance = tolerance;
            computed = structure.pairs().definition.computedBeforeShocks();
        }

        Survey survey(int from, int to) {
            found = new Survey();
            takeStates(structure.allowed(), from, to);
            flush();
            return found;
        }

        @Override
        public void handle() {
            for (int i = 0; i < computed.size(); i++) {
                if (batch.locate(computed.get(i))) {
                    requireFinite(batch.shares(computed.get(i)));
                    found.splitting.set(computed.get(i).slot);
                }
            }
            for (int i = 0; i < checks.size(); i++) {
                batch.read(checks.get(i).index(), checks.get(i).values(), numbers);
                requireFinite(numbers);
            }
            structure.rewards().evaluate(batch, numbers, scratch);
            // Short runs cost more than this pass anyway, and then no vector kernel need be compiled.
            if (!(rows.isStretch() ? kernels : KernelSet.scalar().tensors())
                    .widen(numbers, rows.size(), found.rewards)) {
                requireFinite(numbers);
            }
            found.pairs += rows.size();
        }

        private void requireFinite(double[] column) {
            for (int row = 0, size = rows.size(); row < size; row++) {
                if (!Double.isFinite(column[row])) {
                    throw new Diagnosis(structure.pairs(), tolerance, rows.states()[row], rows.actions()[row]).ofPair();
                }
            }
        }
    }
}
