package org.bellvec.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The checker's arithmetic, against the JDK's exact decimals. */
class BallTest {
    private static double draw(Random random, int exponents) {
        return Math.scalb(random.nextDouble() - 0.5, random.nextInt(2 * exponents + 1) - exponents);
    }

    @Test
    void aQuotientOfSumsIsEnclosedTightly() {
        Random random = new Random(1);
        for (int trial = 0; trial < 3000; trial++) {
            int exponents = trial % 3 == 0 ? 1 : trial % 3 == 1 ? 40 : 500;
            Ball sum = new Ball();
            Ball weight = new Ball();
            Dyadic dyadic = Dyadic.ZERO;
            BigDecimal exact = BigDecimal.ZERO;
            BigDecimal exactWeight = BigDecimal.ZERO;
            for (int term = 0; term <= trial % 7; term++) {
                double a = 0.1 + random.nextDouble();
                double b = draw(random, exponents) * (exponents == 500 ? 0x1p-560 : 1);
                sum.addProduct(a, b);
                weight.add(a);
                dyadic = dyadic.plus(Dyadic.of(a).times(Dyadic.of(b)));
                exact = exact.add(new BigDecimal(a).multiply(new BigDecimal(b)));
                exactWeight = exactWeight.add(new BigDecimal(a));
            }
            assertThat(dyadic.signum()).isEqualTo(exact.signum());
            for (Ball quotient :
                    new Ball[] {sum.divide(weight), new Ball().add(dyadic).divide(weight)}) {
                assertThat(exact)
                        .isBetween(
                                new BigDecimal(quotient.below()).multiply(exactWeight),
                                new BigDecimal(quotient.above()).multiply(exactWeight));
                assertThat(quotient.above() - quotient.below())
                        .isLessThanOrEqualTo(2 * Math.ulp(quotient.above()) + Double.MIN_NORMAL);
            }
        }
    }

    @Test
    void theRadiusKeepsTermsThatAreTooSmallForItsLastPlace() {
        // The two doubles are taken, so all that follows goes to the radius.
        Ball ball = Ball.of(0x1p200).add(0x1p100).add(1);
        for (int term = 0; term < 1024; term++) {
            ball.add(0x1p-54);
        }
        ball.add(-0x1p200).add(-0x1p100);
        assertThat(new Ball().addProduct(ball, 1).above()).isBetween(1 + 0x1p-44, 1 + 0x1p-40);
    }

    @Test
    void anOverflowLeavesNoBound() {
        Ball huge = new Ball().addProduct(1e300, 1e300).addProduct(1e300, -1e300);
        assertThat(huge.above()).isEqualTo(Double.POSITIVE_INFINITY);
        assertThat(huge.below()).isEqualTo(Double.NEGATIVE_INFINITY);
    }
}
