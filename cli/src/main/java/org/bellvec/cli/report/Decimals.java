package org.bellvec.cli.report;

/** Rounds a double's shortest decimal form. BigDecimal would do, but initialising it takes a tenth of a short run. */
public final class Decimals {
    private Decimals() {}

    /** To so many significant digits: away from 0 if {@code up}, and otherwise to the nearest, with ties to even. */
    public static String rounded(double value, int digits, boolean up) {
        if (value == 0 || !Double.isFinite(value)) {
            return value == 0 ? "0" : Double.toString(value);
        }
        double size = Math.abs(value);
        String[] parts = Double.toString(size).split("E", 2);
        long whole = Long.parseLong(parts[0].replace(".", ""));
        int power = (parts.length > 1 ? Integer.parseInt(parts[1]) : 0) + parts[0].indexOf('.') + 1 - parts[0].length();

        int excess = Math.max(0, Long.toString(whole).length() - digits);
        long unit = Math.powExact(10L, excess);
        long kept = whole / unit;
        long rest = whole % unit;
        kept += (up ? rest > 0 : 2 * rest + kept % 2 > unit) ? 1 : 0;
        for (power += excess; kept % 10 == 0; power++) {
            kept /= 10;
        }

        String figures = Long.toString(kept);
        int point = figures.length() + power;
        return (value < 0 ? "-" : "")
                + (size >= 1e-4 && size < 1e15 ? pointed(figures, point) : pointed(figures, 1) + "e" + (point - 1));
    }

    /** Puts the decimal point after so many of the figures, adding zeros where there are too few. */
    private static String pointed(String figures, int point) {
        if (point <= 0) {
            return "0." + "0".repeat(-point) + figures;
        }
        return point >= figures.length()
                ? figures + "0".repeat(point - figures.length())
                : figures.substring(0, point) + "." + figures.substring(point);
    }
}
