package org.bellvec.io.bvec;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bellvec.backup.RowFacts;
import org.bellvec.io.binary.BinaryInput;
import org.bellvec.io.binary.BinaryOutput;
import org.bellvec.model.Labels;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.packed.ActionSets;
import org.bellvec.packed.StageFacts;
import org.bellvec.storage.Frame;

/** The parts of a .bvec file's directory that describe the model and its stages. Each reader mirrors the writer above it. */
final class BvecFacts {
    private static final int NUMBERED = 0;
    private static final int NAMED = 1;
    private static final int NAMED_OR_NUMBERED = 2;

    private static final long SPARE_BYTES = 1 << 20;

    private BvecFacts() {}

    /** Whether the sets would take much more room as bits than as lists of states. */
    static boolean needsLists(StateSets sets) {
        long excess = 0;
        for (String name : sets.names()) {
            IntSummaryStatistics members = sets.members(name).summaryStatistics();
            excess += Math.max(0, members.getMax()) / Byte.SIZE - Integer.BYTES * members.getCount();
        }
        return excess > SPARE_BYTES;
    }

    static void writeFrame(Frame frame, int version, BinaryOutput out) throws IOException {
        writeLabels(frame.states(), out);
        writeLabels(frame.actions(), out);
        StartDistribution start = frame.start();
        out.putInts(IntStream.range(0, start.isSpecified() ? start.size() : 0)
                .map(start::stateAt)
                .toArray());
        for (int i = 0; start.isSpecified() && i < start.size(); i++) {
            out.putDouble(start.probabilityAt(i));
        }
        out.putInt(frame.sets().names().size());
        for (String name : frame.sets().names()) {
            out.putText(name);
            if (version > 2) {
                out.putInts(frame.sets().members(name).toArray());
            } else {
                long[] words = frame.sets().get(name).toLongArray();
                out.putInt(words.length);
                for (long word : words) {
                    out.putLong(word);
                }
            }
        }
        out.putFlag(frame.holdsCosts());
    }

    static Frame readFrame(BinaryInput in, int version) {
        Labels states = readLabels(in);
        Labels actions = readLabels(in);
        int[] starts = in.getInts();
        StartDistribution start = starts.length == 0
                ? StartDistribution.unspecified()
                : StartDistribution.of(
                        starts,
                        DoubleStream.generate(in::getDouble)
                                .limit(starts.length)
                                .toArray());
        StateSets.Builder sets = StateSets.builder();
        for (int left = in.getInt(); left > 0; left--) {
            sets.put(in.getText(), version > 2 ? IntStream.of(in.getInts()) : readBits(in).stream());
        }
        return new Frame(states, actions, start, sets.build(), in.getFlag());
    }

    private static BitSet readBits(BinaryInput in) {
        return BitSet.valueOf(
                LongStream.generate(in::getLong).limit(in.getInt()).toArray());
    }

    private static void writeLabels(Labels labels, BinaryOutput out) throws IOException {
        out.putInt(labels.size())
                .putInt(labels.isNumbered() ? NUMBERED : takesNumbers(labels) ? NAMED_OR_NUMBERED : NAMED);
        for (int i = 0; !labels.isNumbered() && i < labels.size(); i++) {
            out.putText(labels.name(i));
        }
    }

    /** Whether some number finds a label of another name. */
    private static boolean takesNumbers(Labels labels) {
        return IntStream.range(0, labels.size()).anyMatch(i -> {
            String number = Integer.toString(i);
            return labels.indexOf(number).stream()
                    .anyMatch(found -> !labels.name(found).equals(number));
        });
    }

    private static Labels readLabels(BinaryInput in) {
        int size = in.getInt();
        int kind = in.getInt();
        if (kind == NUMBERED) {
            return Labels.numbered(size);
        }
        Labels named = Labels.of(Stream.generate(in::getText).limit(size).toList());
        return kind == NAMED ? named : named.orNumbers();
    }

    static void writeStage(StageFacts stage, BinaryOutput out) throws IOException {
        ActionSets actions = stage.actionSets();
        out.putInt(actions.to()).putInt(actions.sets().length);
        for (int[] set : actions.sets()) {
            out.putInts(set);
        }
        out.putInts(actions.setOfState());
        RowFacts rows = stage.rows();
        out.putInt(rows.longestRow())
                .putDouble(rows.sumError())
                .putDouble(rows.lowestReward())
                .putDouble(rows.highestReward())
                .putDouble(rows.cancellation())
                .putFlag(rows.canEnd());
        out.putLong(stage.pairs())
                .putLong(stage.transitions())
                .putDouble(stage.largestRescale())
                .putLong(stage.fingerprint());
    }

    static StageFacts readStage(BinaryInput in) {
        int states = in.getInt();
        int[][] sets = new int[in.getCount(Integer.BYTES)][];
        Arrays.setAll(sets, _ -> in.getInts());
        ActionSets actions = new ActionSets(0, states, sets, in.getInts());
        RowFacts rows =
                new RowFacts(in.getInt(), in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble(), in.getFlag());
        return new StageFacts(actions, rows, in.getLong(), in.getLong(), in.getDouble(), in.getLong());
    }
}
