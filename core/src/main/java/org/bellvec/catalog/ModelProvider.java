package org.bellvec.catalog;

import java.util.List;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;

/** A family of models that {@link Catalog} finds by name. Register your own as a {@link java.util.ServiceLoader} service. */
public interface ModelProvider {
    /** The name before the colon, in lower case. */
    String name();

    /** The keys that it accepts. Any other is refused before {@link #create} is called. */
    List<String> keys();

    /** An example of its use, such as {@code grid:size=16}. */
    String example();

    /** Makes the model. The same parameters must give the same model. */
    Model create(Parameters parameters, ModelOptions options);
}
