package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bellvec.catalog.Catalog;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFilesTest {
    @TempDir
    Path folder;

    private double[] read(String text) throws IOException {
        return StateFiles.readValues(
                Files.writeString(folder.resolve("values.csv"), text.replace('/', '\n')),
                Catalog.create("forest:states=2"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "state,value,step/0,5,first/1,7,",
                "state,value,step/0,5,0.25/1,7,1e12",
                "step,state,value/2,0,9/1,0,5/1,1,7/3,1,8"
            })
    void aStepMattersOnlyWhereAStateComesAgain(String text) throws IOException {
        assertThat(read(text)).containsExactly(5, 7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"state,value/0,5/0,7", "state,value,step/0,5,1/0,7,1", "state,value,step/0,5,first/0,7,second"})
    void twoValuesThatNoStepOrdersAreRefused(String text) {
        assertThatThrownBy(() -> read(text)).hasMessageContaining("comes twice");
    }
}
