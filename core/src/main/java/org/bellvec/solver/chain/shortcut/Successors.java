package org.bellvec.solver.chain.shortcut;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.model.Model;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Meter;
import org.bellvec.runtime.Team;

/**
 * One pair for each state, with an edge to each other state that any of its actions leads to. That of a state that nothing leaves
 * ends the episode. The model is read once, on all threads.
 */
final class Successors extends Graph {
    private static final int CHUNK = 1024;
    /** How far back a state's list is searched. A repeated edge only costs memory. */
    private static final int RECENT = 8;

    private final Chunk[] chunks;
    private final Meter meter;

    Successors(Model model, Team team, Meter meter) {
        super(IntStream.rangeClosed(0, model.states()).toArray(), 0);
        this.meter = meter;
        meter.charge(Cost.LISTED * (double) model.summary().transitions());
        chunks = new Chunk[Math.ceilDiv(model.states(), CHUNK)];
        team.run(chunks.length, (chunk, _) -> chunks[chunk] = new Chunk(model, chunk * CHUNK));
    }

    @Override
    public Row read(int state, Row row) {
        Chunk chunk = chunks[state / CHUNK];
        row.clear();
        for (int edge = chunk.firstEdge[state % CHUNK]; edge != chunk.firstEdge[state % CHUNK + 1]; edge++) {
            row.add(chunk.targets.getInt(edge), 1, 0);
        }
        if (row.size() == 0) {
            row.add(END, 1, 0);
        }
        return counted(row, meter);
    }

    private static final class Chunk implements TransitionVisitor {
        final int[] firstEdge = new int[CHUNK + 1];
        final IntArrayList targets = new IntArrayList(4 * CHUNK);
        private int state;

        Chunk(Model model, int from) {
            Interrupted.check();
            for (state = from; state < Math.min(model.states(), (long) from + CHUNK); state++) {
                for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                    model.forEachTransition(0, state, model.action(0, state, slot), this);
                }
                firstEdge[state - from + 1] = targets.size();
            }
        }

        @Override
        public void visit(int next, double probability, double reward, boolean done) {
            int target = done ? END : next;
            boolean known = target == state;
            int[] listed = targets.elements();
            for (int edge = Math.max(firstEdge[state % CHUNK], targets.size() - RECENT);
                    edge != targets.size();
                    edge++) {
                known |= listed[edge] == target;
            }
            if (!known) {
                targets.add(target);
            }
        }
    }
}
