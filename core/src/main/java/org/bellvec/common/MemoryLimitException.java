package org.bellvec.common;

import java.util.Locale;

/** A job was refused because it needs more memory than it may take. The message gives both sizes. */
public final class MemoryLimitException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final String[] UNITS = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};

    /**
     * Describes a refusal.
     *
     * @param job what needs the memory, such as "The model"
     * @param limitName the limit that it passes, such as "the memory limit"
     */
    public MemoryLimitException(String job, double neededBytes, String limitName, long limitBytes) {
        super(job + " needs at least " + size(neededBytes) + ", but " + limitName + " is " + size((double) limitBytes));
    }

    private static String size(double bytes) {
        int unit = 0;
        double amount = bytes;
        while (amount >= 1000 && unit < UNITS.length - 1) {
            amount /= 1000;
            unit++;
        }
        return String.format(Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", amount, UNITS[unit]);
    }
}
