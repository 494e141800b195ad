package org.bellvec.structured.elimination;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.table.Link;
import org.bellvec.structured.table.Table;

/**
 * A sum of tables to be maximised.
 *
 * @param masks each is 1 where a combination is allowed
 * @param links they place the computed variables that the tables read
 * @param splitting the computed variables that can fall between points. For any other, such a combination is not allowed.
 */
public record Network(List<Table> terms, List<Table> masks, Map<Axis, Link> links, Set<Axis> splitting) {
    /** The given variables behind the tables. */
    public List<Axis> scope() {
        return Definition.inOrder(Stream.concat(terms.stream(), masks.stream())
                .flatMap(table -> table.axes().stream())
                .flatMap(axis -> axis.isGiven() ? Stream.of(axis) : link(axis).scope().axes().stream()));
    }

    Link link(Axis computed) {
        return Objects.requireNonNull(links.get(computed));
    }
}
