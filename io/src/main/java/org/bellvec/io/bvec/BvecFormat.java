package org.bellvec.io.bvec;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bellvec.io.binary.BinaryHeader;
import org.bellvec.io.binary.BinaryOutput;
import org.bellvec.io.format.Format;
import org.bellvec.io.format.RowKind;
import org.bellvec.io.format.Selection;
import org.bellvec.io.format.WrittenRewards;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.FileSource;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.AtomicFile;

/** The native format: the packed layout as it is in memory, to be mapped. The manual's page on it gives every byte. */
public final class BvecFormat implements Format {
    static final BinaryHeader HEADER = new BinaryHeader("BVECMODL", 3, ".bvec file");

    /** Sections start on a cache line. */
    static final int ALIGNMENT = 64;

    /** Where the directory starts, its checksum, and the header's letters again. */
    static final int TRAILER_BYTES = 20;

    static final int STATIONARY = 0;
    static final int BY_STEP = 1;
    static final int SHARED_ROWS = 2;

    private final Function<FileFault, IOException> lateFault;

    public BvecFormat(Function<FileFault, IOException> lateFault) {
        this.lateFault = lateFault;
    }

    @Override
    public String suffix() {
        return ".bvec";
    }

    @Override
    public Model read(Path file, ModelOptions options, Selection selection) throws IOException {
        requireMappable(file);
        selection.requireNoArrays(file);
        return BvecReader.read(file, options.progress(), selection, lateFault);
    }

    @Override
    public List<String> write(Path file, Model model, ModelOptions options) throws IOException {
        requireMappable(file);
        RowKind.INTERVALS.refuse(model, "A .bvec file");
        List<String> notes = new ArrayList<>();
        Map<String, Model> others = WrittenRewards.others(model, notes);
        AtomicFile.write(file, stream -> new BvecWriter(new BinaryOutput(stream), options).write(model, others));
        return notes;
    }

    private static void requireMappable(Path file) throws FileFault {
        if (FileSource.isCompressed(file)) {
            throw new FileFault(file, "a .bvec file is mapped into memory, so it cannot be compressed");
        }
        if (Files.isDirectory(file)) {
            throw new FileFault(file, "this is a folder, not a file");
        }
        if (!ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN)) {
            throw new FileFault(file, ".bvec files need a little-endian machine");
        }
    }
}
