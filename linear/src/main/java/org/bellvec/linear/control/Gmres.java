package org.bellvec.linear.control;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bellvec.linear.regression.Gram;

/** GMRES (Saad and Schultz, 1986) without restarts: it solves Ax = b from products with A alone. */
final class Gmres {
    private Gmres() {}

    /** Stops once the residual's norm is within the goal, or after the most products. */
    static double[] solve(UnaryOperator<double[]> multiply, double[] b, double goal, int most) {
        List<double[]> basis = new ArrayList<>();
        List<double[]> columns = new ArrayList<>();
        double[] cos = new double[most];
        double[] sin = new double[most];
        double[] rotated = new double[most + 1];
        double[] next = b.clone();
        double length = norm(next);
        rotated[0] = length;
        for (int j = 0; j < most && Math.abs(rotated[j]) > goal; j++) {
            double[] unit = new double[b.length];
            add(unit, 1 / length, next);
            basis.add(unit);
            next = multiply.apply(unit);
            double[] column = new double[j + 1];
            for (int i = 0; i <= j; i++) {
                column[i] = Gram.dot(next, basis.get(i), b.length);
                add(next, -column[i], basis.get(i));
            }
            length = norm(next);
            for (int i = 0; i < j; i++) {
                double upper = cos[i] * column[i] + sin[i] * column[i + 1];
                column[i + 1] = cos[i] * column[i + 1] - sin[i] * column[i];
                column[i] = upper;
            }
            double diagonal = StrictMath.hypot(column[j], length);
            if (!(diagonal > 0)) {
                break;
            }
            cos[j] = column[j] / diagonal;
            sin[j] = length / diagonal;
            column[j] = diagonal;
            columns.add(column);
            rotated[j + 1] = -sin[j] * rotated[j];
            rotated[j] *= cos[j];
        }
        double[] x = new double[b.length];
        for (int j = columns.size() - 1; j >= 0; j--) {
            double share = rotated[j] / columns.get(j)[j];
            add(rotated, -share, Arrays.copyOf(columns.get(j), j));
            add(x, share, basis.get(j));
        }
        return x;
    }

    static double norm(double[] x) {
        return Math.sqrt(Gram.dot(x, x, x.length));
    }

    private static void add(double[] sum, double factor, double[] x) {
        for (int i = 0; i < x.length; i++) {
            sum[i] += factor * x[i];
        }
    }
}
