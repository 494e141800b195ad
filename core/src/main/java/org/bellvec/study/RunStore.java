package org.bellvec.study;

import java.io.IOException;
import java.util.List;

/** Keeps a study's finished runs, so that running it again does only what is missing. */
public interface RunStore {
    /** Keeps nothing. */
    RunStore NONE = new RunStore() {
        @Override
        public List<RunRecord> load() {
            return List.of();
        }

        @Override
        public void save(RunRecord run) {}
    };

    /** All the runs that were saved. */
    List<RunRecord> load() throws IOException;

    /** Saves a run whole or not at all. It is called on the study's calling thread. */
    void save(RunRecord run) throws IOException;
}
