package org.bellvec.cli;

import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bellvec.cli.arguments.ModelArguments;
import org.bellvec.cli.held.HoldCommand;
import org.bellvec.cli.plan.EvaluateCommand;
import org.bellvec.cli.plan.SolveCommand;
import org.bellvec.cli.plan.VerifyCommand;
import org.bellvec.cli.report.Words;
import org.bellvec.common.Kernels;
import org.bellvec.planning.Method;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/**
 * Sets the fields of a planning command for a {@link Call}, since picocli takes a hundred times as long as a small solve. The
 * fields are found once, by their annotations. It declines what is unusual or wrong, so picocli alone words the errors.
 */
final class OptionFields {
    private static final String MODEL = "";

    private static final Map<Class<?>, Function<String, ?>> READERS = Map.of(
            String.class,
            text -> text,
            Double.class,
            Double::valueOf,
            Integer.class,
            Integer::valueOf,
            int.class,
            Integer::valueOf,
            Long.class,
            Long::valueOf,
            Path.class,
            text -> Path.of(text),
            Method.class,
            text -> Words.parse(Method.class, text),
            Kernels.class,
            text -> Words.parse(Kernels.class, text));

    private static final Map<String, OptionFields> COMMANDS = Map.of(
            "solve", new OptionFields(SolveCommand::new),
            "evaluate", new OptionFields(EvaluateCommand::new),
            "verify", new OptionFields(VerifyCommand::new),
            "hold", new OptionFields(HoldCommand::new));

    /** A field of the object that these mixins lead to. */
    private record Place(List<Field> mixins, Field field, String separator) {
        Object holder(BellvecCommand command) throws IllegalAccessException {
            Object holder = command;
            for (Field mixin : mixins) {
                holder = mixin.get(holder);
            }
            return holder;
        }
    }

    private final Supplier<BellvecCommand> maker;
    private final Map<String, Place> places = new HashMap<>();
    private final List<String> required = new ArrayList<>(List.of(MODEL));
    private final List<Field> loaders = new ArrayList<>();

    private OptionFields(Supplier<BellvecCommand> maker) {
        this.maker = maker;
        find(maker.get().getClass(), List.of());
        // A cluster is sent the words as picocli has read them.
        places.remove("--master");
    }

    private void find(@Nullable Class<?> type, List<Field> mixins) {
        if (type == null) {
            return;
        }
        for (Field field : type.getDeclaredFields()) {
            field.setAccessible(true);
            Option option = field.getAnnotation(Option.class);
            if (option != null && option.converter().length == 0) {
                Arrays.stream(option.names())
                        .forEach(name -> places.put(name, new Place(mixins, field, option.split())));
                required.addAll(option.required() ? List.of(option.names()[0]) : List.of());
            } else if (field.isAnnotationPresent(Parameters.class)) {
                places.put(MODEL, new Place(mixins, field, ""));
            } else if (field.isAnnotationPresent(Mixin.class)) {
                List<Field> longer = new ArrayList<>(mixins);
                longer.add(field);
                find(field.getType(), longer);
                loaders.addAll(field.getType() == ModelArguments.class ? List.of(field) : List.of());
            }
        }
        find(type.getSuperclass(), mixins);
    }

    /** The words are the command, its model, and options as {@code --name} or {@code --name=value}. */
    static Optional<BellvecCommand> read(String[] words) throws IllegalAccessException {
        OptionFields fields = COMMANDS.get(words[0]);
        try {
            return Optional.ofNullable(fields == null ? null : fields.fill(words));
        } catch (IllegalArgumentException | TypeConversionException badValue) {
            return Optional.empty();
        }
    }

    private @Nullable BellvecCommand fill(String[] words) throws IllegalAccessException {
        BellvecCommand command = maker.get();
        for (Field loader : loaders) {
            ((ModelArguments) loader.get(command)).owner = command;
        }
        List<String> given = new ArrayList<>();
        for (int i = 1; i < words.length; i++) {
            String[] parts = words[i].startsWith("-") ? words[i].split("=", 2) : new String[] {MODEL, words[i]};
            Place place = places.get(parts[0]);
            if (place == null || !set(place, command, parts.length > 1 ? parts[1] : null, given.contains(parts[0]))) {
                return null;
            }
            given.add(parts[0]);
        }
        command.givenOptions = given;
        return given.containsAll(required) ? command : null;
    }

    private static boolean set(Place place, BellvecCommand command, @Nullable String value, boolean isRepeated)
            throws IllegalAccessException {
        Object holder = place.holder(command);
        Class<?> type = place.field.getType();
        if (value == null) {
            // Where the field is no flag, this throws.
            place.field.setBoolean(holder, true);
            return true;
        }
        boolean isList = type == List.class;
        Function<String, ?> reader = READERS.get(
                isList
                        ? (Class<?>) ((ParameterizedType) place.field.getGenericType()).getActualTypeArguments()[0]
                        : type);
        if (reader == null || value.isEmpty() || value.startsWith("-") || (isRepeated && !isList)) {
            return false;
        }
        if (!isList) {
            place.field.set(holder, reader.apply(value));
            return true;
        }
        List<Object> items = new ArrayList<>(isRepeated ? (List<?>) place.field.get(holder) : List.of());
        for (String item : place.separator.isEmpty() ? List.of(value) : List.of(value.split(place.separator, -1))) {
            items.add(reader.apply(item));
        }
        place.field.set(holder, items);
        return true;
    }
}
