package org.bellvec.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** Ascending numbers as labels. They are found by value, so a file that was saved again with fewer digits still reads. */
final class NumberNaming implements Naming {
    private static final MathContext DIGITS = new MathContext(10);

    /** Numbers that differ by this share stay apart in those digits. */
    private static final double APART = 1e-6;

    private final double[] numbers;

    NumberNaming(double[] numbers) {
        for (int i = 0; i < numbers.length; i++) {
            if (!Double.isFinite(numbers[i]) || (i > 0 && numbers[i] <= numbers[i - 1])) {
                throw new IllegalArgumentException("The numbers must be finite and ascending, unlike " + numbers[i]);
            }
        }
        this.numbers = numbers.clone();
    }

    @Override
    public String name(int index) {
        double number = numbers[index];
        if (number == (long) number && Math.abs(number) < 1e15) {
            return Long.toString((long) number);
        }
        BigDecimal exact = BigDecimal.valueOf(number);
        return (gap(index) > APART * Math.abs(number) ? exact.round(DIGITS) : exact)
                .stripTrailingZeros()
                .toPlainString();
    }

    double number(int index) {
        return numbers[index];
    }

    private double gap(int index) {
        return Math.min(
                index > 0 ? numbers[index] - numbers[index - 1] : Double.POSITIVE_INFINITY,
                index + 1 < numbers.length ? numbers[index + 1] - numbers[index] : Double.POSITIVE_INFINITY);
    }

    @Override
    public int indexOf(String name) {
        double wanted;
        try {
            wanted = Double.parseDouble(name);
        } catch (NumberFormatException e) {
            return -1;
        }
        int found = Arrays.binarySearch(numbers, wanted);
        int above = found >= 0 ? found : -found - 1;
        for (int index = Math.max(0, above - 1); index <= Math.min(above, numbers.length - 1); index++) {
            if (Math.abs(wanted - numbers[index]) <= Math.min(1e-5 * Math.abs(numbers[index]), gap(index) / 100)) {
                return index;
            }
        }
        return -1;
    }
}
