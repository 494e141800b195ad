package org.bellvec.io.umb;

import java.lang.foreign.MemorySegment;
import java.util.function.IntToDoubleFunction;
import org.bellvec.io.format.ChoiceRewards;
import org.bellvec.io.source.FileFault;

/** One reward structure of a UMB file. Its rewards of states, choices and branches add. */
final class UmbRewards {
    private final UmbIndex index;
    private final UmbIndex.Annotation structure;
    private final NumberType type;

    UmbRewards(UmbIndex index, UmbIndex.Annotation structure) throws FileFault {
        this.index = index;
        this.structure = structure;
        type = NumberType.of(structure.description().get("type"), "rewards");
    }

    /** Those of the states are always wanted, since they decide whether a deadlock loops. */
    void want(UmbArrays arrays, boolean whole) throws FileFault {
        for (String entities : structure.entities()) {
            if (whole || entities.equals("states")) {
                arrays.want(structure.file("rewards", entities), (long) index.count(entities) * type.bytes());
            }
        }
    }

    /** Once the arrays are loaded. */
    ChoiceRewards in(UmbArrays arrays) throws FileFault {
        return new ChoiceRewards(of("states", arrays), of("choices", arrays), of("branches", arrays));
    }

    /** The format makes an absent array all 0. */
    private IntToDoubleFunction of(String entities, UmbArrays arrays) throws FileFault {
        String file = structure.file("rewards", entities);
        MemorySegment values = arrays.get(file).orElse(null);
        if (!structure.entities().contains(entities) || values == null) {
            return _ -> 0;
        }
        for (int entity = 0; type.interval() && entity < index.count(entities); entity++) {
            if (type.lower(values, entity) != type.upper(values, entity)) {
                throw arrays.error(file, "holds rewards that are intervals, and only probabilities may be uncertain");
            }
        }
        return entity -> type.lower(values, entity);
    }
}
