package org.bellvec.linear.elimination;

import java.util.Arrays;
import java.util.List;
import org.bellvec.planning.ActionValues;
import org.bellvec.simd.LinearKernels;

/**
 * The losses of a product class. With c(i,j) a step's loss of candidate i against successor j, the least loss from that
 * step on is D(i) = min over j of c(i,j) + D′(j).
 */
public final class ProductLosses implements LossTable {
    private final ScaledQ scaled;
    private final LinearKernels kernels;
    private final Layer[] layers;
    private final double[] target = new double[1];

    public ProductLosses(
            ScaledQ scaled,
            List<List<ActionValues>> candidates,
            List<List<ActionValues>> helpers,
            LinearKernels kernels) {
        this.scaled = scaled;
        this.kernels = kernels;
        layers = new Layer[candidates.size()];
        List<ActionValues> afterTheLast = List.of((_, _, _) -> 0);
        Arrays.setAll(
                layers,
                step -> new Layer(
                        candidates.get(step),
                        helpers.get(step),
                        step + 1 < layers.length ? candidates.get(step + 1) : afterTheLast));
    }

    @Override
    public void add(int step, int state, int action, double reward, int next) {
        Layer layer = layers[step];
        scaled.writeAll(layer.candidates, step, state, action, layer.candidateValues[0]);
        scaled.writeAll(layer.helpers, step, state, action, layer.helperValues[0]);
        for (int j = 0; j < layer.targets.length; j++) {
            layer.targets[j] = scaled.target(layer.successors.get(j), step, reward, next);
        }
        for (int j = 0; j < layer.targets.length; j++) {
            target[0] = layer.targets[j];
            kernels.addLosses(layer.candidateFits[j], 0, layer.candidateValues, target, 1);
            layer.bestHelperFit[j] = kernels.addLosses(layer.helperFits[j], 0, layer.helperValues, target, 1);
        }
    }

    @Override
    public double[] current() {
        for (int step = layers.length - 1; step >= 0; step--) {
            Layer layer = layers[step];
            Arrays.fill(layer.least, Double.POSITIVE_INFINITY);
            for (int j = 0; j < layer.targets.length; j++) {
                double later = step + 1 < layers.length ? layers[step + 1].least[j] : 0;
                for (int i = 0; i < layer.least.length; i++) {
                    double loss = (layer.bestHelperFit[j] - layer.candidateFits[j][i]) + later;
                    if (loss < layer.least[i]) {
                        layer.least[i] = loss;
                        layer.bestSuccessor[i] = j;
                    }
                }
            }
        }
        return layers[0].least;
    }

    @Override
    public ActionValues first(int choice) {
        return layers[0].candidates.get(choice);
    }

    @Override
    public void follow(int choice, ActionValues[] bySteps) {
        int index = choice;
        for (int step = 0; step < layers.length; step++) {
            bySteps[step] = layers[step].candidates.get(index);
            index = layers[step].bestSuccessor[index];
        }
    }

    @Override
    public double logSizes() {
        return Arrays.stream(layers)
                .mapToDouble(
                        layer -> 2 * StrictMath.log(layer.candidates.size()) + StrictMath.log(layer.helpers.size()))
                .sum();
    }

    /** One step. A fit is minus the sum of squared errors against a successor's targets. */
    private static final class Layer {
        final List<ActionValues> candidates;
        final List<ActionValues> helpers;
        final List<ActionValues> successors;
        final double[][] candidateFits;
        final double[][] helperFits;
        final double[] bestHelperFit;
        final double[][] candidateValues;
        final double[][] helperValues;
        final double[] targets;
        final double[] least;
        final int[] bestSuccessor;

        Layer(List<ActionValues> candidates, List<ActionValues> helpers, List<ActionValues> successors) {
            this.candidates = candidates;
            this.helpers = helpers;
            this.successors = successors;
            candidateFits = LossTable.newRows(successors.size(), candidates.size());
            helperFits = LossTable.newRows(successors.size(), helpers.size());
            bestHelperFit = new double[successors.size()];
            candidateValues = new double[1][candidateFits[0].length];
            helperValues = new double[1][helperFits[0].length];
            targets = new double[successors.size()];
            least = new double[candidates.size()];
            bestSuccessor = new int[candidates.size()];
        }
    }
}
