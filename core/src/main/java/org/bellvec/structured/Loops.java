package org.bellvec.structured;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Objects;
import org.bellvec.structured.definition.Loop;

/**
 * Makes the {@link Loop} of a formula or a condition.
 *
 * <p>The JIT compiler inlines a call only where it has seen one or two targets. So each class of formula gets its own copy of
 * {@link InlinedLoop}, in which the formula is inlined and can be vectorised, however many problems a JVM has seen.
 */
final class Loops {
    private static final ClassValue<Constructor<?>> COPIES = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> formula) {
            try (InputStream code = InlinedLoop.class.getResourceAsStream("InlinedLoop.class")) {
                return MethodHandles.lookup()
                        .defineHiddenClass(Objects.requireNonNull(code).readAllBytes(), true)
                        .lookupClass()
                        .getDeclaredConstructor(Object.class, boolean.class);
            } catch (IOException | ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private Loops() {}

    static Loop of(Formula formula) {
        return copyFor(formula, false);
    }

    static Loop ofCondition(Condition condition) {
        return copyFor(condition, true);
    }

    static Loop of(Chance law, Variable shock) {
        Objects.requireNonNull(law, "law");
        return of(at -> law.of(at, at.get(shock)));
    }

    private static Loop copyFor(Object function, boolean isCondition) {
        try {
            return (Loop) COPIES.get(function.getClass()).newInstance(function, isCondition);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
