package org.bellvec.planning;

import java.io.IOException;
import java.util.Optional;

/** Keeps a solve's latest {@link Checkpoint}, so that the same solve can resume from it. {@code bellvec-io} has one in a file. */
public interface CheckpointStore {
    /** The checkpoint that was saved last, if any was. */
    Optional<Checkpoint> load() throws IOException;

    /** Replaces the checkpoint, whole or not at all. It is called on the solving thread, with its interrupt flag clear. */
    void save(Checkpoint checkpoint) throws IOException;
}
