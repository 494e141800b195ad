package org.bellvec.io.format;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.LineWords;
import org.bellvec.io.source.Lines;

/**
 * What a DRN, UMB or NumPy file says in lines that other tools skip: all that its format has no place for. The manual's page on
 * formats lists them, {@link MarkerWriter} writes them, and {@link ChoicePacker} holds them against the rest of the file.
 */
public final class Markers {
    static final String PREFIX = "//@bellvec ";
    static final String STATE = "state";
    static final String ACTION = "action";
    static final String TERMINAL = "terminal";
    static final String ENDING = "ending";
    static final String START = "start";
    static final String SET = "set";
    static final String PAYS = "pays";
    static final String REWARDS = "rewards";
    static final String UNCHOSEN = "unchosen";

    /** The set that model checkers start in. */
    public static final String INIT = "init";

    final List<String> stateNames = new ArrayList<>();

    /** The model's names, under the file's. */
    final Map<String, String> actionNames = new LinkedHashMap<>();

    final IntArrayList terminals = new IntArrayList();
    final IntArrayList copies = new IntArrayList();
    final IntArrayList originals = new IntArrayList();
    final IntArrayList startStates = new IntArrayList();
    final DoubleArrayList startProbabilities = new DoubleArrayList();
    final Map<String, IntArrayList> sets = new LinkedHashMap<>();

    private final IntArrayList payingBranches = new IntArrayList();
    private final DoubleArrayList payments = new DoubleArrayList();
    private int structures;
    private final List<String> rewardNames = new ArrayList<>();
    private boolean unchosen;

    /** Reads a part of a file that has nothing but markers, and leaves it open. */
    public void read(Path file, InputStream text) throws IOException {
        Lines lines = new Lines(file, "//", text);
        while (lines.nextRaw()) {
            take(lines);
        }
    }

    /** Takes the current line, if it is a marker. */
    public void take(Lines lines) throws FileFault {
        if (!lines.startsWith(PREFIX)) {
            return;
        }
        LineWords words = new LineWords(lines);
        words.split();
        int values = words.size() - 2;
        String keyword = words.text(1);
        if (keyword.equals(STATE) && values == 2 && index(words, 2) == stateNames.size()) {
            stateNames.add(name(lines, words, 3));
        } else if (keyword.equals(ACTION) && values == 2) {
            actionNames.put(name(lines, words, 2), name(lines, words, 3));
        } else if (keyword.equals(TERMINAL) && values == 1) {
            terminals.add(index(words, 2));
        } else if (keyword.equals(ENDING) && values == 2) {
            copies.add(index(words, 2));
            originals.add(index(words, 3));
        } else if (keyword.equals(START) && values == 2) {
            startStates.add(index(words, 2));
            startProbabilities.add(words.number(3, "probability"));
        } else if (keyword.equals(SET) && (values == 1 || values == 2)) {
            IntArrayList members = sets.computeIfAbsent(name(lines, words, 2), _ -> new IntArrayList());
            if (values == 2) {
                members.add(index(words, 3));
            }
        } else if (keyword.equals(PAYS) && values > 1 && followsLastPayment(words)) {
            structures = values - 1;
            payingBranches.add(index(words, 2));
            for (int word = 3; word < words.size(); word++) {
                payments.add(words.number(word, "reward"));
            }
        } else if (keyword.equals(REWARDS) && values == 1) {
            rewardNames.add(name(lines, words, 2));
        } else if (keyword.equals(UNCHOSEN) && values == 0) {
            unchosen = true;
        } else {
            throw damaged(lines);
        }
    }

    private boolean followsLastPayment(LineWords words) throws FileFault {
        return payingBranches.isEmpty()
                || (words.size() - 3 == structures && index(words, 2) > payingBranches.topInt());
    }

    private static int index(LineWords words, int word) throws FileFault {
        return words.index(word, "marker's number", Integer.MAX_VALUE);
    }

    private static String name(Lines lines, LineWords words, int word) throws FileFault {
        try {
            return URLDecoder.decode(words.text(word).replace("\"", ""), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw damaged(lines);
        }
    }

    private static FileFault damaged(Lines lines) {
        return lines.error("the marker " + FileFault.quoted(lines.text()) + " is damaged, or needs a newer bellvec");
    }

    /** What a branch pays in the structure of an index, or NaN if no marker says. */
    double payment(int structure, int branch) {
        int at = structure < 0 || structure >= structures
                ? -1
                : Arrays.binarySearch(payingBranches.elements(), 0, payingBranches.size(), branch);
        return at < 0 ? Double.NaN : payments.getDouble(at * structures + structure);
    }

    /** How many of the file's states are not the model's. */
    public int addedStates() {
        return copies.size();
    }

    /** For a format whose rewards have no names. Empty if there are none, or only the usual ones. */
    public List<String> rewardNames() {
        return List.copyOf(rewardNames);
    }

    /** Whether the model paid none of the file's rewards. */
    public boolean isUnchosen() {
        return unchosen;
    }
}
