package org.bellvec.structured.definition;

import org.bellvec.structured.Situation;

/** A formula or a condition, run over rows of situations. A condition gives 1 or 0. */
public interface Loop {
    /** The result at one situation. */
    double at(Situation at);

    /** The results at rows of the situation's columns. */
    void run(Situation columns, int from, int to, double[] out);

    /** The first of the rows at which a condition does not give this verdict, or {@code to}. */
    int skip(Situation columns, int from, int to, boolean verdict);

    /** The situation in which a rule sees these columns. They are by slot, and empty for what it is not known to read. */
    Situation view(Definition definition, Rule rule, double[][] columns);
}
