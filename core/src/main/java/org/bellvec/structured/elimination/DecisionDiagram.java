package org.bellvec.structured.elimination;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.table.Link;
import org.bellvec.structured.table.Table;

/**
 * Takes apart the tables that read many parts of the action, as a reduced ordered decision diagram does (Bryant 1986). The later parts
 * matter only through their <i>class</i>: whether any is set, for a set-up cost, or their sum, for a shared limit. Each class is a computed
 * variable of one part and the next class, so an elimination carries the class in place of all those parts.
 */
final class DecisionDiagram {
    private final List<Axis> order;
    private final List<Axis> axes;
    private final Map<Axis, Link> links;

    private DecisionDiagram(List<Axis> order, List<Axis> axes, Map<Axis, Link> links) {
        this.order = order;
        this.axes = axes;
        this.links = new HashMap<>(links);
    }

    /** The same sum, for an elimination in this order. Parts that its array has as axes anyway need no class. */
    static Network factor(Network network, List<Axis> order, List<Axis> axes) {
        DecisionDiagram diagram = new DecisionDiagram(order, axes, network.links());
        return new Network(
                network.terms().stream().map(diagram::factor).toList(),
                network.masks().stream().map(diagram::factor).toList(),
                diagram.links,
                network.splitting());
    }

    private Table factor(Table table) {
        List<Axis> parts = order.stream().filter(table.axes()::contains).toList();
        if (parts.size() < 3
                || axes.containsAll(parts)
                || !table.axes().stream().allMatch(Axis::isGiven)) {
            return table;
        }
        List<Axis> later = parts.subList(1, parts.size());
        List<Axis> own = Space.without(table.axes(), later);
        return reduce(table.over(new Space(Space.union(own, later))).values(), own, later);
    }

    /** Takes numbers over the own axes and then the later parts, and gives them over the own axes and those parts' class. */
    private Table reduce(double[] values, List<Axis> own, List<Axis> later) {
        if (later.isEmpty()) {
            return new Table(new Space(own), values);
        }
        int length = (int) Space.count(own);
        Map<DoubleList, Integer> classes = new HashMap<>();
        DoubleArrayList distinct = new DoubleArrayList();
        double[] classOf = new double[values.length / length];
        for (int i = 0; i < classOf.length; i++) {
            classOf[i] = classes.computeIfAbsent(new DoubleArrayList(values, i * length, length), slice -> {
                distinct.addAll(slice);
                return distinct.size() / length - 1;
            });
        }
        Axis axis = later.getFirst().classes(classes.size(), Axis.NO_SLOT);
        links.put(axis, Link.of(axis, reduce(classOf, later.subList(0, 1), later.subList(1, later.size()))));
        return new Table(new Space(Space.union(own, List.of(axis))), distinct.toDoubleArray());
    }
}
