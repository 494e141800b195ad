package org.bellvec.study;

/**
 * An estimate with its 95% bootstrap interval. From a single run the interval is unknown, and its ends are NaN.
 *
 * @param estimate the statistic of the runs themselves
 * @param low the lower end
 * @param high the upper end
 */
public record Interval(double estimate, double low, double high) {}
