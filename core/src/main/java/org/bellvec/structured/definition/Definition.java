package org.bellvec.structured.definition;

import static org.bellvec.structured.definition.Payments.PAID;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    /** The conditions that every state meets. */
    public final List<Rule> possibility = new ArrayList<>();

    public final Payments rewards = new Payments();
    public final List<EventRules> events = new ArrayList<>();

    /** By name, a formula for each part of the action. */
    public final Map<String, Map<Axis, Rule>> policies = new LinkedHashMap<>();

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
    private boolean pays;
    private final Map<String, String> namesByKey = new HashMap<>();
    public @Nullable Axis step;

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
        String other = namesByKey.putIfAbsent(key, name);
        if (other != null) {
            throw new IllegalArgumentException("The names '" + other + "' and '" + name
                    + "' must differ by more than case, spaces, hyphens and underscores");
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

    /** Adds a term to what the problem, or one of its events, pays. */
    public void pay(Payments payments, String place, boolean isCost, Rule.Sees sees, Loop loop) {
        if (pays && holdsCosts != isCost) {
            throw new IllegalArgumentException(
                    "A problem has rewards or costs, not both. State a cost as a negative reward");
        }
        pays = true;
        holdsCosts = isCost;
        String name =
                (isCost ? "cost" : "reward") + " term " + (payments.of(PAID).size() + 1) + place;
        payments.add(PAID, rule(name, sees, loop));
    }

    /** Adds a term to a named reward. */
    public void measure(Payments payments, String place, String name, Rule.Sees sees, Loop loop) {
        requirePlain(name);
        payments.add(name, rule("term " + (payments.of(name).size() + 1) + " of '" + name + "'" + place, sees, loop));
    }

    /** False if it has only named rewards. */
    public boolean hasRewards() {
        return pays || rewardNames().isEmpty();
    }

    public List<String> rewardNames() {
        return Stream.concat(Stream.of(rewards), events.stream().map(EventRules::lumpSums))
                .flatMap(payments -> payments.names().stream())
                .filter(name -> !name.equals(PAID))
                .distinct()
                .toList();
    }

    /** Those of the variables, and one more for each part of the state, which its law may use. */
    public int slots() {
        return variables.size() + moves.size();
    }

    /** 1 if no formula can read the step. */
    public int steps() {
        return step == null ? 1 : step.size();
    }

    /** What the rules and their shocks' laws read before the shocks are drawn. */
    public List<Axis> inputsOf(Collection<Rule> some) {
        return read(some, false);
    }

    /** The given variables that the rules depend on, also by way of post-decision values. */
    public List<Axis> scopeOf(Collection<Rule> some) {
        return read(some, true);
    }

    private List<Axis> read(Collection<Rule> some, boolean givenOnly) {
        BitSet slots = new BitSet();
        for (Rule rule : some) {
            mark(rule.inputs(), givenOnly, slots);
        }
        List<Axis> read = new ArrayList<>();
        for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
            read.add(variables.get(slot));
        }
        return read;
    }

    private void mark(List<Axis> inputs, boolean givenOnly, BitSet slots) {
        for (Axis input : inputs) {
            if (input.kind == Kind.SHOCK) {
                mark(lawOf(input).inputs(), givenOnly, slots);
            } else if (givenOnly && !input.isGiven()) {
                mark(ruleOf(input).inputs(), true, slots);
            } else {
                slots.set(input.slot);
            }
        }
    }

    public static List<Axis> inOrder(Stream<Axis> some) {
        return some.distinct()
                .sorted(Comparator.comparingInt(variable -> variable.slot))
                .toList();
    }

    /** The action's parts, cut into as many runs of neighbours as can be without cutting through one of these scopes. */
    public List<List<Axis>> groupsOfActions(List<List<Axis>> scopes) {
        List<Axis> parts = ofKind(Kind.ACTION);
        List<List<Axis>> groups = new ArrayList<>();
        for (int from = 0, to = 1; to <= parts.size(); to++) {
            List<Axis> group = parts.subList(from, to);
            List<Axis> later = parts.subList(to, parts.size());
            if (scopes.stream()
                    .allMatch(scope -> Collections.disjoint(scope, group) || Collections.disjoint(scope, later))) {
                groups.add(group);
                from = to;
            }
        }
        return groups;
    }

    @SuppressWarnings("ReferenceEquality") // Problems are known by identity.
    public boolean owns(Axis variable) {
        return variable.owner == this;
    }

    public void require(Axis variable, Kind kind) {
        if (!owns(variable) || variable.kind != kind) {
            throw new IllegalArgumentException("'" + variable + "' is not a part of this problem's "
                    + kind.name().toLowerCase(Locale.ROOT));
        }
    }

    public List<Axis> ofKind(Kind kind) {
        return Space.only(kind, variables);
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
        policies.forEach((name, formulas) -> {
            for (Axis part : ofKind(Kind.ACTION)) {
                if (!formulas.containsKey(part)) {
                    throw new IllegalArgumentException("The policy '" + name + "' has no formula for '" + part + "'");
                }
            }
        });
        for (EventRules event : events) {
            if (event.all().size() == 1) {
                throw new IllegalArgumentException(
                        "The event '" + event.name() + "' does nothing. Give it a next(...), a cost or a reward");
            }
        }
        if (events.isEmpty()) {
            requireNextValues();
        } else if (step != null || !shocks.isEmpty() || !moves.isEmpty()) {
            throw new IllegalArgumentException("A problem with events is in continuous time, so it has no step(...),"
                    + " shock(...), chain or next(...) of its own. State each change as an event, with its next(...)");
        }
    }

    private void requireNextValues() {
        for (Axis part : ofKind(Kind.STATE)) {
            if (!moves.containsKey(part)) {
                throw new IllegalArgumentException("'" + part + "' has no next value. Give it one with next(...)");
            }
        }
    }

    public void requireFewEnoughPairs() {
        double pairs = Space.count(ofKind(Kind.STATE)) * Space.count(ofKind(Kind.ACTION)) * steps();
        if (pairs > MOST_PAIRS) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT, "The problem has %.3g pairs of a state and an action, and the limit is 1e13", pairs));
        }
    }
}
