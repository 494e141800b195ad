package org.bellvec.spark;

import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.bellvec.cluster.Recipe;

/**
 * What a recipe makes, once on each executor however many tasks ask. It lasts while a task holds it, and then until memory
 * is short, or for a large thing until the next collection.
 */
final class PerJvm<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Map<UUID, Reference<Object>> MADE = new ConcurrentHashMap<>();

    private final UUID id = UUID.randomUUID();
    private final Recipe<T> recipe;
    private final boolean lingers;

    /** One that lingers outlasts the gaps between tasks. Any other must be held by something that Spark caches. */
    PerJvm(Recipe<T> recipe, boolean lingers) {
        this.recipe = recipe;
        this.lingers = lingers;
    }

    @SuppressWarnings("unchecked") // An id is only ever paired with its own recipe's result.
    T get() throws IOException {
        synchronized (MADE) {
            MADE.values().removeIf(reference -> reference.refersTo(null));
            Reference<Object> known = MADE.get(id);
            Object made = known == null ? null : known.get();
            if (made == null) {
                made = recipe.make();
                MADE.put(id, lingers ? new SoftReference<>(made) : new WeakReference<>(made));
            }
            return (T) made;
        }
    }
}
