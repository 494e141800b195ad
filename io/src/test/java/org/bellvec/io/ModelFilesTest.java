package org.bellvec.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Occupancy;
import org.bellvec.planning.Planner;
import org.bellvec.runtime.AtomicFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelFilesTest {
    private static final String HEADER = "state,action,next_state,probability,reward\n";
    private static final String CLEAN = HEADER + "ä,go,ä,0.75,1.5\nä,go,b,0.25,-1000.5\n";

    @TempDir
    Path folder;

    private Model read(byte[] bytes) throws IOException {
        return ModelFiles.read(Files.write(folder.resolve("model.csv"), bytes));
    }

    private Model read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private static void assertIsTheCleanModel(Model model) {
        assertThat(names(model.stateLabels())).containsExactly("ä", "b");
        assertThat(Planner.solve(model, Criterion.finiteHorizon(2)).value()).isEqualTo(-249 * 1.75);
    }

    private static List<String> names(Labels labels) {
        return IntStream.range(0, labels.size()).mapToObj(labels::name).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFF\"State\",\"ACTION\",\"Next State\",\"Prob\",\"Reward\"\r\nä,go,ä,3/4,1.5\r\n\r\n,,,,\r\nä,go,b,25%,-1000.5",
                "My model; v2\n\n,reward, to ,p,idaction,from\n0, 1.5 ,ä,7.5e-1,go,ä\n1,\"-1,000.5\",b,.25,go, ä\n",
                "sep=;\nstate;action;next_state;probability;reward\nä;go;ä;0,75;1,5\nä;go;b;25,0 %;\u22121.000,5\n",
                "state\taction\tnext-state\tprobability\treward\tnote\rä\tgo\tä\t0.5\t1.5\ta, b\rä\tgo\tb\t0.25\t-1000.5\rä\tgo\tä\t0.25\t1.5\r",
                "state, action, next_state, probability, reward\n\"ä\", \"go\", \"ä\", 0.75, 1.5\nä, \"go\" , b, 0.25, -1000.5,,\n"
            })
    void filesAsPeopleSaveThemGiveTheSameModel(String text) throws IOException {
        assertIsTheCleanModel(read(text));
    }

    @Test
    void markedUtf16AndGzipAreReadAndDamageIsNamed() throws IOException {
        assertIsTheCleanModel(read(CLEAN.getBytes(UTF_16)));
        assertThatThrownBy(() -> read(CLEAN.getBytes(ISO_8859_1)))
                .hasMessageContaining("line 2: the text is not valid UTF-8");
        Path zipped = folder.resolve("model.csv.gz");
        AtomicFile.write(zipped, out -> out.write(CLEAN.getBytes(UTF_8)));
        assertIsTheCleanModel(ModelFiles.read(zipped));
        Files.write(zipped, Arrays.copyOf(Files.readAllBytes(zipped), 40));
        assertThatThrownBy(() -> ModelFiles.read(zipped))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("cut short");
    }

    @Test
    void labelsAreOrderedByNumberOrByAppearance() throws IOException {
        Model numbers = read(HEADER + "10,2,7,1,0\n7,1,007,1,0\n007,2,-3,1,0\n-3,1,99999999999,1,0\n");
        assertThat(names(numbers.stateLabels())).containsExactly("-3", "7", "007", "10", "99999999999");
        assertThat(names(numbers.actionLabels())).containsExactly("1", "2");
        assertThat(names(read(HEADER + "10,a,x,1,0\n2,a,10,1,0\n").stateLabels()))
                .containsExactly("10", "x", "2");
    }

    @Test
    void nothingIsEarnedAfterDone() throws IOException {
        Model model = read("state,action,next_state,probability,reward,terminated\n0,0,1,1,3,True\n1,0,1,1,5,false\n");
        Criterion criterion = Criterion.finiteHorizon(1).withTerminalValues(new double[] {100, 100});
        assertThat(Planner.solve(model, criterion).values()).containsExactly(3, 105);
    }

    @Test
    void stepsAreTakenInAscendingOrder() throws IOException {
        Model model = read("stage,state,action,next_state,probability,cost\n10,a,x,a,1,7\n9,a,y,a,1,2\n");
        assertThat(model.steps()).hasValue(2);
        assertThat(model.holdsCosts()).isTrue();
        assertThat(Planner.solve(model, Criterion.finiteHorizon(2, 0.5).minimized())
                        .value())
                .isEqualTo(5.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            a,x,a,1,0/b,x,a,0.5,0/a,y,a,1,0/b,x,b,0.4,0 | line 3: State 'b', action 'x': the probabilities sum to 0.9, not 1
            a,x,a,1,NaN         | line 2: the reward 'NaN' is not a finite number (state 'a', action 'x')
            a,x,a,1,-inf        | the reward '-inf' is not a finite number
            a,x,a,1,1e999       | not a finite number
            a,x,a,1,5d          | not a finite number
            a,x,a,-1,0          | the probability '-1' is negative
            a,x,a,1             | the column 'reward' is empty
            a,,a,1,0            | the column 'action' is empty
            a,x,a,0,5,1         | there are 6 fields
            a,x,a,1,"1,234"     | ambiguous
            a,x,a,1,0/a,"y,a,1,0 | line 3: a quote
            1,x,1.0,1,0         | the state '1.0' has no rows of its own, and looks like '1'
            a b,x,a\u00a0b,1,0 | looks like 'a b'
            Full,x,full,1,0     | the state 'full' has no rows of its own, and looks like 'Full'
            ,,,,                | no transitions
            """)
    void faultsAreNamedWithTheirLine(String rows, String message) {
        assertThatThrownBy(() -> read(HEADER + rows.replace('/', '\n')))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("model.csv")
                .hasMessageContaining(message);
    }

    @Test
    void headerFaultsAreNamed() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("empty");
        assertThatThrownBy(() -> read("Title\nstate;action;target;probability;reward\n"))
                .hasMessageContaining("line 2: there is no column 'next_state'");
        assertThatThrownBy(() -> read("state,action,to,p,reward,cost\n0,0,0,1,1,1\n"))
                .hasMessageContaining("'reward' and 'cost'");
        assertThatThrownBy(() -> read("state,action,to,p,reward,run\n0,0,0,1,1,1\n0,0,0,1,1,2\n"))
                .hasMessageContaining("sum to 2,")
                .hasMessageContaining("'run'");
        assertThatThrownBy(() -> read("state;action;to;p;reward\n0;0;0;0,5;1.250\n0;0;0;0,5;1\n"))
                .hasMessageContaining("ambiguous");
    }

    @Test
    void aLargeFileIsReadInOrderAndItsFaultsKeepTheirLines() throws IOException {
        String rows = IntStream.range(0, 100_000)
                .mapToObj(state -> state + ",go," + (state + 1) + ",1,1\n")
                .collect(Collectors.joining());
        assertThat(Planner.solve(read(HEADER + rows), Criterion.total()).value())
                .isEqualTo(100_000);
        assertThatThrownBy(() -> read(HEADER + rows + "7,\"go,1,1,1\n")).hasMessageContaining("line 100002: a quote");
        assertThatThrownBy(() -> read(HEADER + rows + "7,go,1,one,1\n" + rows))
                .hasMessageContaining("line 100002: the probability 'one'");
    }

    @Test
    void yourOwnModelIsCheckedBeforeItIsWrittenOrDiagnosed() {
        Model leaky = new Model() {
            @Override
            public int states() {
                return 1;
            }

            @Override
            public int actions() {
                return 1;
            }

            @Override
            public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
                visitor.visit(0, 0.5, 1, false);
            }
        };
        for (String name : List.of("own.csv", "own.npz", "own.drn", "own.bvec")) {
            assertThatThrownBy(() -> ModelFiles.write(folder.resolve(name), leaky))
                    .hasMessageContaining("sum to 0.5");
        }
        assertThatThrownBy(() -> Occupancy.of(leaky, Criterion.discounted(0.5), (_, _) -> 0))
                .hasMessageContaining("sum to 0.5");
    }
}
