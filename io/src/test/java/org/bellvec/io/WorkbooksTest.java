package org.bellvec.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bellvec.io.Rows.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbooksTest {
    private static final String HEADER = "state,next_state,probability,reward,note;";

    @TempDir
    Path folder;

    private Path write(Xlsx book) throws IOException {
        return book.write(folder.resolve("m.xlsx"));
    }

    private Path withRow(String row) throws IOException {
        return write(new Xlsx().sheet("Model", HEADER + row));
    }

    private static void assertRefused(Path file, String... words) {
        assertThatThrownBy(() -> ModelFiles.read(file))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,a,1,0.12345678901234566                           | a 0 0.12345678901234566 {0=1.0}
            7.0,~t='inlineStr'><is><t>7</t></is>,100%,1E-3      | 7 0 0.001 {0=1.0}
            12345678901234567891,12345678901234567891,1,2       | 12345678901234567891 0 2.0 {0=1.0}
            0.10000000000000001,0.1,1,~s='2'><v>2</v>           | 0.1 0 2.0 {0=1.0}
            a,~t='str'><f>A2</f><v>a</v>,1,~><f>1+2</f><v>3</v> | a 0 3.0 {0=1.0}
            a,a,1,2,~t='e'><v>#N/A</v>,,beside                  | a 0 2.0 {0=1.0}
            ~t='b'><v>1</v>,TRUE,1,2                            | TRUE 0 2.0 {0=1.0}
            ~s='1'><v>45660</v>,2025_x002D_01-03,1,2            | 2025-01-03 0 2.0 {0=1.0}
            a,a,1,2;~t='str'><f>T(0)</f><v></v>                 | a 0 2.0 {0=1.0}
            """)
    void cellsMeanWhatTheyWouldInCsv(String row, String expected) throws IOException {
        assertThat(rows(ModelFiles.read(withRow(row)))).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,~t='e'><v>#REF!</v>,1,2             | B2 of the sheet 'Model' holds the error '#REF!'
            a,a,1,~t='e'><f>1/0</f><v>#DIV/0!</v> | D2 of the sheet 'Model' holds the error '#DIV/0!'
            a,a,~><f>1</f><v></v>,2               | C2 of the sheet 'Model' has a formula without a value
            a,a,~><f>1</f>,2                      | C2 of the sheet 'Model' has a formula without a value
            a,a,1,~s='1'><v>45660</v>             | line 2: the reward '2025-01-03' is not a finite number
            a,a,1,1E999999999                     | not a finite number
            ~t='s'><v>2000000000</v>,a,1,2        | cannot be read as a workbook
            a,a,1,~/><c r='ZZZZZZ2'>              | cannot be read as a workbook
            """)
    void aBadCellIsNamed(String row, String message) throws IOException {
        assertRefused(withRow(row), message);
    }

    @Test
    void zerosThatStandInForEveryResultAreNoValues() throws IOException {
        String zero = "~><f>5*2</f><v>0</v>";
        assertRefused(write(new Xlsx().recalculatedOnLoad().sheet("M", HEADER + "a,a,1," + zero)), "D2", "recalculate");
        assertThat(rows(ModelFiles.read(withRow("a,a,1," + zero)))).containsExactly("a 0 0.0 {0=1.0}");
    }

    @Test
    void theOnlySheetThatFitsIsTakenAndOthersAreNamed() throws IOException {
        Path file = write(new Xlsx()
                .sheet("Notes", "About;Source,a survey")
                .sheet("Old", "hidden", HEADER + "a,a,1,9")
                .sheet("Model", "A title;;," + HEADER + ",a,a,1,2")
                .sheet("Pay 2.0", "state,reward,value;a,5,6"));
        Model model = ModelFiles.read(file);
        assertThat(rows(model)).containsExactly("a 0 2.0 {0=1.0}");
        assertThat(rows(ModelFiles.read(folder.resolve("m.xlsx#old")))).containsExactly("a 0 9.0 {0=1.0}");
        FileOptions second = FileOptions.defaults().withRewards("m.xlsx#Pay 2.0");
        assertThat(rows(ModelFiles.read(file, ModelOptions.defaults(), second))).containsExactly("a 0 5.0 {0=1.0}");
        assertThat(StateFiles.readValues(file, model)).containsExactly(6);
        assertRefused(folder.resolve("m.xlsx#New"), "no sheet 'New'", "Notes, Old, Model");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            state,next_state,probability;a,a,1 | could be in any
            state,next_state,probabilty;a,a,1  | could be in any
            ,a,b;a,1,0;b,0,1                   | could be in any
            """)
    void aSecondSheetThatCouldBeMeantLeavesTheChoiceOpen(String other, String message) throws IOException {
        assertRefused(
                write(new Xlsx().sheet("New", other).sheet("Old", HEADER + "a,a,1,2")),
                message,
                "New, Old",
                "m.xlsx#New");
    }

    @Test
    void limitsAreStated() throws IOException {
        assertRefused(withRow("a,a,1,~>" + "<x>".repeat(100) + "</x>".repeat(100)), "limit of 100 levels");
        assertRefused(withRow("a,a,1," + "1".repeat(40_000)), "over 32767 characters");
        assertRefused(withRow("x".repeat(30_000) + ",~t='s'><v>5</v>" + ";~t='s'><v>5</v>".repeat(1200)), "inflates");
        assertRefused(withRow("a,a,1,~/><c r='XFD2'>" + ";".repeat(70_000)), "too many rows for its width");
        Map<String, byte[]> parts = new Xlsx().sheet("M", HEADER).parts();
        parts.put("xl/media/picture", new byte[33 << 20]);
        assertRefused(Xlsx.write(folder.resolve("m.xlsx"), parts), "inflates past the limit of 32 MiB or 250 times");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            m.xlsx    | password
            m.xls     | save it as .xlsx
            m.ODS     | save it as .xlsx
            m.parquet | pandas.read_parquet('
            m.json    | numpy.savez('
            m.jsonl   | json.loads
            m.mat     | scipy.io.loadmat('
            """)
    void otherFormatsAreToldWhatToDo(String name, String advice) throws IOException {
        assertRefused(Files.write(folder.resolve(name), "{\"P\": []}".getBytes(UTF_8)), advice);
    }

    @Test
    void aMergedCellHoldsForEachOfItsRowsInItsOwnSheet() throws IOException {
        Path file = write(new Xlsx()
                .sheet("Gap", HEADER + "a,a,0.5,2;,a,0.5,2")
                .sheet("Merged", HEADER + "a,a,0.5,2;;,b,0.5;b,b,1,3")
                .merging("A2:A4")
                .merging("D2:D4"));
        assertThat(rows(ModelFiles.read(folder.resolve("m.xlsx#Merged"))))
                .containsExactly("a 0 2.0 {0=0.5, 1=0.5}", "b 0 3.0 {1=1.0}");
        assertRefused(file.resolveSibling("m.xlsx#Gap"), "line 3", "is empty");
    }

    @Test
    void unknownHeadingsAreShownInPlaceOfTheTitle() throws IOException {
        Path file = write(new Xlsx().sheet("About", "A plan").sheet("Roads", "A title;;Now,Then,Odds;a,a,1"));
        assertRefused(file, "'m.xlsx#Roads'");
        assertRefused(folder.resolve("m.xlsx#Roads"), "line 3", "Now, Then, Odds");
    }
}
