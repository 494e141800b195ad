package org.bellvec.cli.startup;
import org.bellvec.catalog.ModelProvider;
import org.bellvec.catalog.Catalog;
import java.util.List;

/** The families of models, looked for once in a process, since that opens every JAR. */
public final class BuiltIns {
    public static final List<ModelProvider> ALL = Catalog.providers();

    private BuiltIns() {}
}
