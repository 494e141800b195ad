package org.bellvec.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Services;

/** Makes a model from a description such as {@code garnet:states=1000,actions=4,branching=5,seed=1}. Thread-safe. */
public final class Catalog {
    private static final List<ModelProvider> BUILT_IN = List.of(
            new Forest(),
            new Grid(),
            new Garnet(),
            new Dense(),
            new RiverSwim(),
            new Lock(),
            new DeepSea(),
            new Bandit(),
            new Tandem(),
            new Inventory(),
            Stated.SAVINGS,
            Stated.PERISHABLE,
            Stated.SERVICE,
            Stated.BATTERY,
            Stated.FLEET,
            Stated.WARD);

    private Catalog() {}

    /**
     * Makes the described model.
     *
     * @throws IllegalArgumentException for an unknown name or key, with the list of valid ones
     * @throws org.bellvec.common.MemoryLimitException if the model cannot fit
     */
    public static Model create(String description) {
        return create(description, ModelOptions.defaults());
    }

    /** As {@link #create(String)}, with options. */
    public static Model create(String description, ModelOptions options) {
        Parameters parameters = Parameters.parse(description);
        // Looking for other providers opens every JAR.
        List<ModelProvider> providers =
                BUILT_IN.stream().anyMatch(provider -> provider.name().equals(parameters.name()))
                        ? BUILT_IN
                        : providers();
        for (ModelProvider provider : providers) {
            if (provider.name().equals(parameters.name())) {
                parameters.requireKeysAmong(provider.keys());
                return provider.create(parameters, options);
            }
        }
        throw new IllegalArgumentException("There is no built-in model '" + parameters.name() + "'. There are: "
                + String.join(", ", providers.stream().map(ModelProvider::name).toList()));
    }

    /** The built-in families, then those that other modules or JARs provide. */
    public static List<ModelProvider> providers() {
        List<ModelProvider> providers = new ArrayList<>(BUILT_IN);
        providers.addAll(Services.all(loader -> ServiceLoader.load(ModelProvider.class, loader)));
        return List.copyOf(providers);
    }
}
