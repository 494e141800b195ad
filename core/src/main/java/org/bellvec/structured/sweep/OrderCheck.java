package org.bellvec.structured.sweep;

import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bellvec.backup.Assumptions;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.model.Policy;
import org.bellvec.simd.Sweep;
import org.bellvec.simd.TensorKernels;
import org.bellvec.structured.definition.Declaration;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.tensor.Buffers;

/**
 * Looks for two neighbouring states whose best actions go against a declared order. The policy only names suspects, since it may break a
 * tie either way. They count if every action that could be best in one state is on the wrong side of every such action in the other.
 */
public final class OrderCheck implements Assumptions.Check {
    /** Each costs a backup of two states. The largest drops are tried first. */
    private static final int MOST_SUSPECTS = 256;

    private static final Comparator<Suspect> BY_DROP = Comparator.comparingInt(Suspect::drop)
            .thenComparing(Comparator.comparingInt(Suspect::earlier).reversed());

    /** The declared part of the action should not fall from the earlier state to the later, and falls by this many points. */
    private record Suspect(int earlier, int later, int drop) {}

    private final Structure structure;
    private final Declaration declaration;
    private final int stride;
    private final int points;

    public OrderCheck(Structure structure, Declaration declaration) {
        this.structure = structure;
        this.declaration = declaration;
        stride = structure.pairs().actions.stride(declaration.action());
        points = declaration.action().size();
    }

    @Override
    public Optional<String> counterexample(Policy policy, Supplier<Sweep> proven, double slack) {
        if (declaration.along() == null) {
            return Optional.empty();
        }
        PriorityQueue<Suspect> suspects = new PriorityQueue<>(BY_DROP);
        DeclaredSearch.Lines lines = DeclaredSearch.Lines.of(structure.pairs().states.box, declaration);
        for (int line = 0; line < lines.count(); line++) {
            findSuspects(policy, lines, line, suspects);
        }
        if (suspects.isEmpty()) {
            return Optional.empty();
        }
        Sweep sweep = proven.get();
        TensorKernels kernels = Sweeper.resolve(Kernels.AUTO).tensors();
        Maximizer maximizer = new Maximizer(structure);
        maximizer.aim(0, sweep, Buffers.runAll(structure.expectation().passes, sweep.values(), 1, 0), kernels);
        return suspects.stream()
                .sorted(BY_DROP.reversed())
                .filter(suspect -> contenders(maximizer, suspect.earlier, slack).getMin()
                        > contenders(maximizer, suspect.later, slack).getMax())
                .findFirst()
                .map(suspect -> "the best " + declaration.action() + " is "
                        + describe(policy, Math.min(suspect.earlier, suspect.later)) + ", and "
                        + describe(policy, Math.max(suspect.earlier, suspect.later)));
    }

    private void findSuspects(Policy policy, DeclaredSearch.Lines lines, int line, PriorityQueue<Suspect> suspects) {
        int origin = lines.origin(line);
        int earlier = -1;
        int earlierPoint = -1;
        for (int i = 0; i < lines.length(); i++) {
            int state = origin + lines.stride() * (declaration.rises() ? i : lines.length() - 1 - i);
            int action = policy.action(0, state);
            if (action != Policy.NO_ACTION) {
                int point = action / stride % points;
                if (point < earlierPoint) {
                    suspects.add(new Suspect(earlier, state, earlierPoint - point));
                }
                if (suspects.size() > MOST_SUSPECTS) {
                    suspects.remove();
                }
                earlier = state;
                earlierPoint = point;
            }
        }
    }

    /** The points of the declared part that come within the slack of the best. */
    private IntSummaryStatistics contenders(Maximizer maximizer, int state, double slack) {
        maximizer.open(points);
        for (int action = 0; action < structure.pairs().actions.size(); action += stride) {
            maximizer.offer(action / stride % points, state, action, action + stride);
        }
        maximizer.flush();
        double best =
                IntStream.range(0, points).mapToDouble(maximizer::best).max().orElseThrow();
        return IntStream.range(0, points)
                .filter(point -> maximizer.best(point) >= best - slack)
                .summaryStatistics();
    }

    private String describe(Policy policy, int state) {
        return declaration.action().domain().labels().name(policy.action(0, state) / stride % points) + " in state ("
                + structure.pairs().states.describe(state) + ")";
    }
}
