package org.bellvec.structured.definition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.bellvec.structured.definition.Axis.Kind;
import org.jspecify.annotations.Nullable;

/** What a builder has been told. */
public final class Definition {
    private static final Pattern PLAIN = Pattern.compile("[^\\s,()=]([^\\p{Cntrl},()=]*[^\\s,()=])?");
    private static final List<String> OTHER_COLUMNS = List.of("step", "probability", "value", "bias");

    /** A sweep calls formulas at each pair, and this many take hours. */
    private static final double MOST_PAIRS = 1e13;

    public final List<Axis> variables = new ArrayList<>();
    public final List<Rule> rules = new ArrayList<>();
    public final List<Rule> conditions = new ArrayList<>();
    public final List<Rule> endings = new ArrayList<>();
    public final List<Rule> rewards = new ArrayList<>();
    public final Map<String, Rule> sets = new LinkedHashMap<>();
    public final Map<Axis, Shock> shocks = new LinkedHashMap<>();
    /** The formulas of post-decision values and of the next state's parts. */
    public final Map<Axis, Rule> computed = new LinkedHashMap<>();
    /** From each part of the state to that of the next state. */
    public final Map<Axis, Axis> moves = new LinkedHashMap<>();
    /** The next state's parts that merely repeat another variable. */
    public final Map<Axis, Axis> copies = new LinkedHashMap<>();

    public final Map<Axis, Integer> start = new LinkedHashMap<>();
    public boolean holdsCosts;

    public @Nullable Declaration declaration;

    public static void requirePlain(String name) {
        if (!PLAIN.matcher(name).matches()) {
            throw new IllegalArgumentException("The name '" + name
                    + "' must not be empty, have a space at either end, or hold a comma, bracket or equals sign");
        }
    }

    /** Adds a variable whose name may head a column of a file. */
    public Axis declare(Kind kind, String name, Domain domain) {
        requirePlain(name);
        String key = columnKey(name);
        if ((kind == Kind.STATE || kind == Kind.ACTION) && OTHER_COLUMNS.contains(key)) {
            throw new IllegalArgumentException("Policy files have their own column '" + name + "'. Take another name");
        }
        for (Axis other : variables) {
            if (other.kind != Kind.NEXT && columnKey(other.name()).equals(key)) {
                throw new IllegalArgumentException("The names '" + other + "' and '" + name
                        + "' must differ by more than case, spaces, hyphens and underscores");
            }
        }
        return add(kind, name, domain);
    }

    private static String columnKey(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\h_-]", "");
    }

    public Axis add(Kind kind, String name, Domain domain) {
        variables.add(new Axis(this, variables.size(), kind, name, domain));
        return variables.getLast();
    }

    public Rule rule(String name, Rule.Sees sees, Loop loop) {
        rules.add(new Rule(this, rules.size(), name, sees, loop));
        return rules.getLast();
    }

    @SuppressWarnings("ReferenceEquality")
    public // Problems are known by identity.
    boolean owns(Axis variable) {
        return variable.owner == this;
    }

    public void require(Axis variable, Kind kind) {
        if (!owns(variable) || variable.kind != kind) {
            throw new IllegalArgumentException("'" + variable + "' is not a part of this problem's "
                    + kind.name().toLowerCase(Locale.ROOT));
        }
    }

    public List<Axis> ofKind(Kind kind) {
        return variables.stream().filter(variable -> variable.kind == kind).toList();
    }

    public Rule ruleOf(Axis variable) {
        return Objects.requireNonNull(computed.get(variable));
    }

    /** The values that a formula gives for a state and an action alone. */
    public List<Axis> computedBeforeShocks() {
        return computed.keySet().stream()
                .filter(variable -> ruleOf(variable).shocks().isEmpty() && !copies.containsKey(variable))
                .toList();
    }

    public Shock lawOf(Axis shock) {
        return Objects.requireNonNull(shocks.get(shock));
    }

    /** The next state's parts, in the order of the state's. */
    public List<Axis> nextParts() {
        return ofKind(Kind.STATE).stream()
                .map(part -> Objects.requireNonNull(moves.get(part)))
                .toList();
    }

    public void requireComplete() {
        if (ofKind(Kind.STATE).isEmpty() || ofKind(Kind.ACTION).isEmpty()) {
            throw new IllegalArgumentException("A problem needs at least one state(...) and one action(...)");
        }
        for (Axis part : ofKind(Kind.STATE)) {
            if (!moves.containsKey(part)) {
                throw new IllegalArgumentException("'" + part + "' has no next value. Give it one with next(...)");
            }
        }
    }

    public void requireFewEnoughPairs() {
        double pairs = Space.count(ofKind(Kind.STATE)) * Space.count(ofKind(Kind.ACTION));
        if (pairs > MOST_PAIRS) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT, "The problem has %.3g pairs of a state and an action, and the limit is 1e13", pairs));
        }
    }
}
