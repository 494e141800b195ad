package org.bellvec.structured.definition;

/**
 * A formula has read a variable that it was not known to depend on. This is how dependencies are found: once a formula has
 * run at every point of its known inputs without one, it has no others. It is an error so that no formula catches it.
 */
public final class UnexpectedRead extends Error {
    private static final long serialVersionUID = 1;

    private final transient Rule rule;
    private final transient Axis variable;

    public UnexpectedRead(Rule rule, Axis variable) {
        super("A formula must depend on its situation alone", null, false, false);
        this.rule = rule;
        this.variable = variable;
    }

    public void learn() {
        rule.addInput(variable);
    }
}
