import java.util.Arrays;
import org.bellvec.common.Parameters;
import org.bellvec.learning.*;
import org.bellvec.model.*;

/** Greedy Q-learning that explores because its values start high. Every state must have every action. */
class Hopeful implements Agent {
    final double[][][] q;
    final double rate;
    final double sign;

    Hopeful(Task task, Parameters keys) {
        Environment world = task.environment();
        rate = keys.number("rate", 0.1);
        sign = task.minimizes() ? -1 : 1;
        double best = Math.max(sign * world.rewardRange().lowest(), sign * world.rewardRange().highest());
        q = new double[task.horizon() + 1][world.states()][world.actions()];
        for (int step = 0; step < task.horizon(); step++) {
            for (double[] values : q[step]) {
                Arrays.fill(values, (task.horizon() - step) * best);
            }
        }
    }

    public int act(int step, int state) {
        int best = 0;
        for (int action = 1; action < q[step][state].length; action++) {
            best = q[step][state][action] > q[step][state][best] ? action : best;
        }
        return best;
    }

    public void observe(int step, int state, int action, double reward, int next, boolean done) {
        double target = sign * reward + (done ? 0 : q[step + 1][next][act(step + 1, next)]);
        q[step][state][action] += rate * (target - q[step][state][action]);
    }

    public Policy policy() {
        return this::act;
    }
}
