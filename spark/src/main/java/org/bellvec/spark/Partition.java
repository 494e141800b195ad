package org.bellvec.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.RemoteRows;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.packed.Stage;
import org.bellvec.packed.StageFacts;
import org.bellvec.simd.Block;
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
    private final RemoteRows.@Nullable Derivation derivation;
    private transient @Nullable List<Shard> shards;

    Partition(PerJvm<Resident> resident, int index, int count, RemoteRows.@Nullable Derivation derivation) {
        this.derivation = derivation;
        this.resident = resident;
        this.index = index;
        this.count = count;
    }

    /** The same range of states, with other operators. */
    Partition derive(RemoteRows.Derivation other) {
        return new Partition(resident, index, count, other);
    }

    /** One for each step. */
    synchronized List<Shard> shards() throws IOException {
        if (shards == null) {
            Resident shared = resident.get();
            shards = derivation != null
                    ? own(shared, derivation)
                    : Resident.storedRows(shared.model)
                            .map(rows -> borrow(shared, rows))
                            .orElseGet(() -> own(shared, Partition::pack));
        }
        return shards;
    }

    /** Makes its rows, and tells the driver about those that it had to pack. */
    List<StageFacts> packedFacts() throws IOException {
        List<Shard> made = shards();
        return Resident.storedRows(resident.get().model).isPresent()
                ? List.of()
                : made.stream()
                        .map(shard -> ((Stage) shard.operator()).hashedFacts())
                        .toList();
    }

    /** Makes its derived rows, and tells the driver about each step's. */
    List<SparkOperator.Known> known() throws IOException {
        return shards().stream()
                .map(Shard::operator)
                .map(own -> new SparkOperator.Known(own.facts(), own.work(), own.fingerprint(), false))
                .toList();
    }

    private List<Shard> borrow(Resident shared, OperatorSource rows) {
        return IntStream.range(0, shared.model.steps().orElse(1))
                .mapToObj(rows::operator)
                .map(operator ->
                        new Shard(shared, operator, cut(operator.blocks(), index), cut(operator.blocks(), index + 1)))
                .toList();
    }

    private List<Shard> own(Resident shared, RemoteRows.Derivation rows) {
        int states = shared.model.states();
        int slices = Block.padded(states) / Block.SLICE;
        return rows
                .operators(
                        shared.model,
                        cut(slices, index) * Block.SLICE,
                        Math.min(states, cut(slices, index + 1) * Block.SLICE))
                .stream()
                .map(operator -> new Shard(shared, operator, 0, operator.blocks()))
                .toList();
    }

    private static List<Operator> pack(Model model, int from, int to) {
        ModelOptions options = model.unwrap(MatrixFreeModel.class)
                .map(MatrixFreeModel::options)
                .orElseGet(ModelOptions::defaults);
        return RowSource.packRange(model, from, to, options);
    }

    private int cut(int units, int at) {
        return (int) ((long) units * at / count);
    }
}
