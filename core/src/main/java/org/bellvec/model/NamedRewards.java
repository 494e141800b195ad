package org.bellvec.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model that knows several rewards by name, and pays one of them or rewards without a name. */
final class NamedRewards extends ForwardingModel {
    private static final String STEPS = "steps";

    /** The same transitions under each name's rewards. */
    private final Map<String, Model> views;

    private final @Nullable String paid;

    private NamedRewards(Model model, Map<String, Model> views, @Nullable String paid) {
        super(model);
        this.views = views;
        this.paid = paid;
    }

    /** Keeps the names of a user's own model. */
    static NamedRewards of(Model model) {
        Map<String, Model> views = new LinkedHashMap<>();
        model.rewardNames().forEach(name -> views.put(name, model.withRewards(name)));
        return new NamedRewards(model, views, model.rewardName().orElse(null));
    }

    /** For a model without names, whose {@code withRewards} must not be called back. */
    static Model builtIn(Model model, String name) {
        return new NamedRewards(model, Map.of(), null).withRewards(name);
    }

    @Override
    public List<String> rewardNames() {
        return List.copyOf(views.keySet());
    }

    @Override
    public Optional<String> rewardName() {
        return Optional.ofNullable(paid);
    }

    @Override
    public Model withRewards(String name) {
        if (name.equals(paid)) {
            return this;
        }
        Model view = views.get(name);
        if (view != null) {
            return new NamedRewards(view, views, name);
        }
        List<String> alike =
                views.keySet().stream().filter(name::equalsIgnoreCase).toList();
        if (alike.size() == 1) {
            return withRewards(alike.getFirst());
        }
        if (name.equals(STEPS)) {
            return withNamedRewards(STEPS, (_, _, _, _) -> 1).withRewards(STEPS);
        }
        throw new IllegalArgumentException("The model has no rewards '" + name + "'. It has "
                + Stream.concat(views.keySet().stream(), Stream.of(STEPS))
                        .distinct()
                        .collect(Collectors.joining(", ")));
    }

    @Override
    public Model withRewards(RewardFunction rewards) {
        return new NamedRewards(new RewardView(model, rewards), views, null);
    }

    @Override
    public Model withNamedRewards(String name, RewardFunction rewards) {
        return new NamedRewards(model, adding(new LinkedHashMap<>(views), name, new RewardView(model, rewards)), paid);
    }

    @Override
    public Model withRewardName(String name) {
        Map<String, Model> others = new LinkedHashMap<>(views);
        others.remove(paid);
        return new NamedRewards(model, adding(others, name, model), name);
    }

    @Override
    public Model withRewardsAsCosts() {
        Model costs = new ForwardingModel(model) {
            @Override
            public boolean holdsCosts() {
                return true;
            }
        };
        Map<String, Model> marked = new LinkedHashMap<>(views);
        marked.replace(paid, costs);
        return new NamedRewards(costs, marked, paid);
    }

    @Override
    public Model withoutRewards() {
        // A model that pays nothing already keeps its packed rows in view.
        boolean paysNothing = summary().lowestReward() == 0 && summary().highestReward() == 0;
        Model unpaid = new ForwardingModel(paysNothing ? model : new RewardView(model, (_, _, _, _) -> 0)) {
            @Override
            public boolean hasRewards() {
                return false;
            }
        };
        return new NamedRewards(unpaid, views, null);
    }

    private static Map<String, Model> adding(Map<String, Model> views, String name, Model view) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("The name of rewards cannot be blank");
        }
        if (views.putIfAbsent(name, view) != null) {
            throw new IllegalArgumentException("The model already has rewards called '" + name + "'");
        }
        return views;
    }
}
