package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Features;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeatureFilesTest {
    private final Model model = ModelBuilder.of(2, 2)
            .stateLabels(Labels.of(List.of("a", "b")))
            .actionLabels(Labels.of(List.of("x", "y")))
            .transition(0, 0, 1, 1)
            .transition(1, 1, 0, 1)
            .build();

    @TempDir
    Path folder;

    private Features read(String text) throws IOException {
        return FeatureFiles.read(Files.writeString(folder.resolve("features.csv"), text.replace('/', '\n')), model);
    }

    @Test
    void columnsAreFoundByNameAndRowsByLabel() throws IOException {
        Features features =
                read("My features//;f1;Action;State;Step;F2;Remarks/0;0,5;y;b;2;4/1;1;x;a;2;2/2;7;x;a;1;7/3;8;y;b;1;8");
        double[] vector = new double[features.dimension()];
        features.write(1, 1, 1, vector);
        assertThat(vector).containsExactly(0.5, 4);
        assertThatThrownBy(() -> features.write(2, 0, 0, vector)).hasMessageContaining("at most 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state,action,f1/a,x,1             | no row for state 'b', action 'y'
            state,action,f1/a,x,1/a,x,2       | line 3: state 'a', action 'x' comes twice
            state,action,f1/c,x,1             | no state 'c'
            state,action,f1,f2/a,x,1/b,y,1,2  | line 2: the column 'f2' is empty
            state,action,f1/a,x,NaN           | not a finite number
            state,action/a,x                  | no feature columns
            step,state,action,f1/2,a,x,1      | at step 1
            """)
    void faultsAreNamed(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining(message);
    }
}
