package org.bellvec.verify;

/** The witness does not prove what was claimed. The claim itself may still be true. */
public final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejection(String reason) {
        super(reason);
    }

    static Rejection in(Question question, int state, String reason) {
        return new Rejection("in state '" + question.model().stateLabels().name(state) + "', " + reason);
    }
}
