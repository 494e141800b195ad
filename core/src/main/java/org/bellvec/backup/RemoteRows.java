package org.bellvec.backup;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.bellvec.model.Model;

/** The source of a model whose rows are in parts on other machines. Its operators are {@link RemoteOperator}s. */
public interface RemoteRows extends OperatorSource {
    /** Makes other operators from a model's rows. It is sent to each part. */
    @FunctionalInterface
    interface Derivation extends Serializable {
        /** One for each step, over these states alone, which are whole slices or end with the model. */
        List<Operator> operators(Model rows, int from, int to);
    }

    /** Making an operator to find out could cost a pass over the rows. */
    static Optional<RemoteRows> of(Model model) {
        return model.unwrap(OperatorSource.class)
                .filter(RemoteRows.class::isInstance)
                .map(RemoteRows.class::cast);
    }

    /** The view, with the operators that each part derives from its own rows. Closing it frees those. */
    Model derive(Model view, Derivation derivation);
}
