package org.bellvec.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ProductErrorTest {
    @Test
    void itIsThatOfAFusedMultiplyAddAtAnyScale() {
        Random random = new Random(1);
        for (int i = 0; i < 200_000; i++) {
            double a = Math.scalb(random.nextDouble(-2, 2), random.nextInt(-1080, 1024));
            double b = Math.scalb(random.nextDouble(-2, 2), random.nextInt(-1080, 1024));
            if (Double.isFinite(a * b)) {
                assertThat(Ball.errorOfProduct(a, b) + 0.0).isEqualTo(Math.fma(a, b, -(a * b)) + 0.0);
            }
        }
    }
}
