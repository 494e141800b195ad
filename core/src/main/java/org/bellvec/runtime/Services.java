package org.bellvec.runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds providers through both the library's class loader and the thread's, since a host's threads may see either alone. */
public final class Services {
    private Services() {}

    /** Each provider once. The caller makes the loaders, since only a module that declares a service may load it. */
    public static <T> List<T> all(Function<@Nullable ClassLoader, ServiceLoader<T>> loader) {
        Map<String, T> byName = new LinkedHashMap<>();
        ClassLoader own = Services.class.getClassLoader();
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        addAll(loader.apply(own), byName);
        if (!Objects.equals(context, own) && seesThisLibrary(context)) {
            addAll(loader.apply(context), byName);
        }
        return List.copyOf(byName.values());
    }

    private static <T> void addAll(ServiceLoader<T> found, Map<String, T> byName) {
        found.stream()
                .forEach(provider -> byName.computeIfAbsent(provider.type().getName(), _ -> provider.get()));
    }

    /** Providers from a loader with another copy of the library would be of another type. */
    private static boolean seesThisLibrary(@Nullable ClassLoader loader) {
        try {
            return Class.forName(Services.class.getName(), false, loader).equals(Services.class);
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
