package org.bellvec.cli.startup;

import java.util.List;
import org.bellvec.catalog.Catalog;
import org.bellvec.catalog.ModelProvider;

/** The families of models, looked for once in a process, since that opens every JAR. */
public final class BuiltIns {
    public static final List<ModelProvider> ALL = Catalog.providers();

    private BuiltIns() {}
}
