package org.bellvec.bench.burlap;

import burlap.behavior.singleagent.planning.stochastic.valueiteration.ValueIteration;
import burlap.debugtools.DPrint;
import burlap.domain.singleagent.graphdefined.GraphDefinedDomain;
import burlap.domain.singleagent.graphdefined.GraphRF;
import burlap.domain.singleagent.graphdefined.GraphStateNode;
import burlap.mdp.singleagent.SADomain;
import burlap.statehashing.HashableStateFactory;
import burlap.statehashing.WrappedHashableState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Solves a numbered transition table with BURLAP's value iteration, to a proven error of 1e-6. */
public final class BurlapPeer {
    private static final int RUNS = 2;

    private BurlapPeer() {}

    /** Takes the word "solve", the table, the discount, an unused horizon, and the file for the values. */
    public static void main(String[] args) throws IOException {
        List<String[]> rows = Files.readAllLines(Path.of(args[1])).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
        int states = 1
                + rows.stream()
                        .mapToInt(row -> Math.max(Integer.parseInt(row[0]), Integer.parseInt(row[2])))
                        .max()
                        .orElseThrow();
        SADomain domain = domain(rows, states);
        double discount = Double.parseDouble(args[2]);
        double least = Double.POSITIVE_INFINITY;
        ByteBuffer values = ByteBuffer.allocate(Double.BYTES * states).order(ByteOrder.LITTLE_ENDIAN);
        for (int run = 0; run < RUNS; run++) {
            long started = System.nanoTime();
            ValueIteration planner = new ValueIteration(
                    domain, discount, byNumber(), 1e-6 * (1 - discount) / discount, Integer.MAX_VALUE);
            DPrint.toggleCode(planner.getDebugCode(), false);
            for (int state = 0; state < states; state++) {
                planner.performReachabilityFrom(new GraphStateNode(state));
            }
            planner.runVI();
            least = Math.min(least, (double) (System.nanoTime() - started) / 1e9);
            for (int state = 0; state < states; state++) {
                values.putDouble(Double.BYTES * state, planner.value(new GraphStateNode(state)));
            }
        }
        Files.write(Path.of(args[4]), values.array());
        System.out.println("vi " + least);
    }

    private static SADomain domain(List<String[]> rows, int states) {
        int actions = 1
                + rows.stream().mapToInt(row -> Integer.parseInt(row[1])).max().orElseThrow();
        GraphDefinedDomain graph = new GraphDefinedDomain(states);
        double[][] rewards = new double[states][actions];
        boolean[] hasRows = new boolean[states];
        for (String[] row : rows) {
            int state = Integer.parseInt(row[0]);
            int action = Integer.parseInt(row[1]);
            graph.setTransition(state, action, Integer.parseInt(row[2]), Double.parseDouble(row[3]));
            rewards[state][action] = Double.parseDouble(row[4]);
            hasRows[state] = true;
        }
        graph.setRf(new GraphRF() {
            @Override
            public double reward(int state, int action, int next) {
                return rewards[state][action];
            }
        });
        graph.setTf(state -> !hasRows[((GraphStateNode) state).getId()]);
        return graph.generateDomain();
    }

    /** Much faster than BURLAP's general hashing of state variables. */
    private static HashableStateFactory byNumber() {
        return state -> new WrappedHashableState(state) {
            @Override
            public int hashCode() {
                return ((GraphStateNode) s).getId();
            }

            @Override
            public boolean equals(@Nullable Object other) {
                return other instanceof WrappedHashableState that
                        && ((GraphStateNode) that.s()).getId() == ((GraphStateNode) s).getId();
            }
        };
    }
}
