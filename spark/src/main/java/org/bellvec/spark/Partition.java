package org.bellvec.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.packed.Extent;
import org.bellvec.packed.Stage;
import org.bellvec.packed.StageFacts;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.Block;
import org.bellvec.storage.Frame;
import org.bellvec.storage.MatrixFreeModel;
import org.bellvec.storage.RowSource;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a model, as Spark caches it. Only the way to make its rows travels, so a lost executor's partitions are
 * made again, to the same bits.
 */
final class Partition implements Serializable {
    private static final long serialVersionUID = 1;

    private final PerJvm<Resident> resident;
    private final int index;
    private final int count;
    private transient @Nullable List<Shard> shards;

    Partition(PerJvm<Resident> resident, int index, int count) {
        this.resident = resident;
        this.index = index;
        this.count = count;
    }

    /** One for each step. */
    synchronized List<Shard> shards() throws IOException {
        if (shards == null) {
            Resident shared = resident.get();
            shards = Resident.storedRows(shared.model)
                    .map(rows -> borrow(shared, rows))
                    .orElseGet(() -> pack(shared));
        }
        return shards;
    }

    /** Makes its rows, and tells the driver about those that it had to pack. */
    List<StageFacts> packedFacts() throws IOException {
        List<Shard> made = shards();
        return Resident.storedRows(resident.get().model).isPresent()
                ? List.of()
                : made.stream()
                        .map(shard -> ((Stage) shard.operator()).stageFacts())
                        .toList();
    }

    private List<Shard> borrow(Resident shared, OperatorSource rows) {
        return IntStream.range(0, shared.model.steps().orElse(1))
                .mapToObj(rows::operator)
                .map(operator ->
                        new Shard(shared, operator, cut(operator.blocks(), index), cut(operator.blocks(), index + 1)))
                .toList();
    }

    private List<Shard> pack(Resident shared) {
        Model model = shared.model;
        int slices = Block.padded(model.states()) / Block.SLICE;
        Extent range = new Extent(
                cut(slices, index) * Block.SLICE,
                Math.min(model.states(), cut(slices, index + 1) * Block.SLICE),
                model.states());
        ModelOptions options = model.unwrap(MatrixFreeModel.class)
                .map(MatrixFreeModel::options)
                .orElseGet(ModelOptions::defaults);
        NativeMemory memory = new NativeMemory(new MemoryBudget(options.memoryLimit()));
        return RowSource.of(model).pack(Frame.of(model), model.steps(), range, options, memory).stream()
                .map(stage -> new Shard(shared, stage, 0, stage.blocks()))
                .toList();
    }

    private int cut(int units, int at) {
        return (int) ((long) units * at / count);
    }
}
