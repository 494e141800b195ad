package org.bellvec.catalog;

import java.util.List;
import org.bellvec.model.ModelBuilder;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;

/** What the built-in families share. */
abstract class BuiltIn implements ModelProvider {
    private final String name;
    private final String exampleSettings;
    private final List<String> keys;

    BuiltIn(String name, String exampleSettings, String... keys) {
        this.name = name;
        this.exampleSettings = exampleSettings;
        this.keys = List.of(keys);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> keys() {
        return keys;
    }

    @Override
    public String example() {
        return name + ":" + exampleSettings;
    }

    /** A builder that starts in state 0, unless the model's least possible size already passes the limit. */
    ModelBuilder builder(long states, int actions, double leastBytesPerState, ModelOptions options) {
        new MemoryBudget(options.memoryLimit()).require(leastBytesPerState * (double) states);
        if (states > Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException(
                    name + " would have " + states + " states, and the limit is " + Memory.LONGEST_ARRAY);
        }
        return ModelBuilder.streaming((int) states, actions, options).start(StartDistribution.at(0));
    }
}
