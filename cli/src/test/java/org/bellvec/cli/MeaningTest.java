package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table or a log gives the answer that its owner meant, or a refusal that names the cause. */
class MeaningTest {
    private static final String FIT = "fit {} --discount 0.5 --pessimism 0 --json";
    private static final String SOLVE = "solve {} --discount 0.5 --json";

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("table.csv"), text);
    }

    /** Each step pays 1. The value is 2 if no row ends the episode, and 4/3 if one of two does. */
    private Path log(String columns, String... rows) throws IOException {
        StringBuilder text = new StringBuilder("state,action,reward,next_state," + columns + "\n");
        for (String row : rows) {
            text.append("a,go,1,a,").append(row).append("\n");
        }
        return file(text.toString());
    }

    /** The same values, for a model. */
    private Path model(String columns, String first, String second) throws IOException {
        return file("state,action,next_state,probability,reward," + columns + "\na,go,a,0.5,1," + first
                + "\na,go,a,0.5,1," + second + "\n");
    }

    private static void assertValue(Run run, double value) {
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.number("value")).isCloseTo(value, within(1e-5));
    }

    private static void assertRefused(Run run, String... words) {
        assertThat(run.status()).as(run.out()).isEqualTo(2);
        assertThat(run.err()).contains(words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "done",
                "dones",
                "Is Done",
                "terminated",
                "terminateds",
                "terminations",
                "terminal",
                "terminals",
                "is_terminal",
                "episode_terminals"
            })
    void anEndingIsKnownByItsUsualNames(String name) throws IOException {
        assertValue(Run.of(FIT, log(name, "False", "True")), 4.0 / 3);
        assertValue(Run.of(SOLVE, model(name, "0.0", "1.0")), 4.0 / 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            terminated,truncated      | 0,1   | 1,1   | 1.333333
            terminateds,truncateds    | 0,1   | 0,0   | 2
            terminals,timeouts        | 0,1   | 1,0   | 1.333333
            done,truncated            | 1,1   | 1,0   | 1.333333
            done,truncated            | 0,1   | 1,1   | 1.333333
            dones,TimeLimit.truncated | 1,1   | 0,    | 2
            done,terminated           | 1,0   | 1,1   | 1.333333
            done,terminated,truncated | 1,0,1 | 1,1,1 | 1.333333
            truncations               | 1     | 1     | 2
            """)
    void aTimeLimitEndsNothing(String columns, String first, String second, double value) throws IOException {
        assertValue(Run.of(FIT, log(columns, first, second)), value);
    }

    @Test
    void marksThatContradictEachOtherAreRefused() throws IOException {
        assertRefused(Run.of(FIT, log("done,terminated", "0,1")), "disagree");
        assertRefused(Run.of(SOLVE, model("done,terminal", "0,0", "1,0")), "disagree");
        assertRefused(Run.of(FIT, log("done,truncated", "1,1", "0,1")), "--columns terminated=done");
        assertValue(Run.of(FIT + " --columns terminated=done", log("done,truncated", "1,1", "0,1")), 4.0 / 3);
        assertRefused(Run.of(SOLVE, model("done,timeout", "0,0", "1,1")), "--columns terminated=done");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "finished",
                "episode_end",
                "isFinal",
                "game_over",
                "not_done",
                "done_flag",
                "termianted",
                "doen",
                "trunc",
                "timed_out",
                "is_last",
                "absorbing",
                "term",
                "max_steps_reached"
            })
    void aColumnThatResemblesAnEndingMustBeExplained(String name) throws IOException {
        assertRefused(Run.of(FIT, log(name, "no", "yes")), "'" + name + "'", "--columns done=" + name);
        Path model = model(name, "0", "1");
        assertRefused(Run.of(SOLVE, model), "'" + name + "'");
        assertRefused(Run.of("convert {} {}", model, folder.resolve("model.bvec")), "'" + name + "'");
        assertValue(Run.of(SOLVE + " --columns done=" + name, model), 4.0 / 3);
        assertValue(Run.of(SOLVE + " --columns other=" + name, model), 2);
    }

    @ParameterizedTest
    @CsvSource({
        "jobs_done,0,3",
        "end,2024-01-01,2024-01-02",
        "zone,0,1",
        "is_weekend,0,1",
        "last_action,0,1",
        "timeout,0,1"
    })
    void anyOtherColumnIsListed(String name, String first, String second) throws IOException {
        Run run = Run.of(SOLVE, model(name, first, second));
        assertValue(run, 2);
        assertThat(run.out()).contains("\"unusedColumns\":[\"" + name + "\"]");
    }

    @Test
    void aColumnIsUnusedOnlyIfItPlayedNoPart() throws IOException {
        Path model = model("Fuel,note", "1,x", "2,y");
        assertThat(Run.of("solve {} --horizon 1", model).out()).contains("the columns Fuel, note played no part");
        assertThat(Run.of("solve {} --horizon 1 --report fuel", model).out()).contains("the column note played no");
        assertThat(Run.of("info {}", model).out()).contains("the column note played no part");
        assertThat(Run.of("fit {} --horizon 1", log("user", "7")).out()).contains("the column user played no part");
    }

    private Path sales(String more) throws IOException {
        return file("state,action,reward,next_state\n" + "lead,close,5,signed\n".repeat(20)
                + "lead,wait,-1,lead\n".repeat(20) + more);
    }

    @Test
    void aLogWhoseEndingsAreUnmarkedNeedsUntil() throws IOException {
        assertRefused(Run.of(FIT, sales("")), "--until signed");
        assertValue(Run.of(FIT + " --until signed", sales("")), 5);
        assertValue(Run.of(FIT + " --until signed", sales("signed,wait,9,signed\n")), 5);
        assertRefused(Run.of(FIT + " --until signed", sales("lead,push,0,lost\n".repeat(20))), "--until signed,lost");
        assertValue(Run.of(FIT + " --until signed,lost", sales("lead,push,0,lost\n")), 5);
        assertValue(Run.of(FIT + " --until signed --until a,b", sales("lead,push,7,\"a,b\"\n")), 7);
        assertRefused(Run.of(FIT + " --until singed", sales("")), "no state 'singed'");
    }

    @Test
    void aFewEpisodesInOrderShowAnEnding() throws IOException {
        String episode = "a,go,0,b\nb,go,0,c\nc,go,0,d\nd,go,1,won\n";
        assertRefused(Run.of(FIT, file("state,action,reward,next_state\n" + episode.repeat(4))), "--until won");
    }

    /** Hundreds of its states are entered several times and never left, by chance. */
    @Test
    void aSparseLogOfManyActionsIsFittedAndEvaluated() throws IOException {
        Random random = new Random(1);
        int states = 40_000;
        StringBuilder rows = new StringBuilder("state,action,reward,next_state\n");
        StringBuilder policy = new StringBuilder("state,action,probability\n");
        for (int row = 0; row < 2 * states; row++) {
            rows.append(random.nextInt(states) + "," + row + ",1," + random.nextInt(states) + "\n");
            policy.append(row / 2 + "," + row + ",0.5\n");
        }
        Path log = file(rows.toString());
        Path coverage = folder.resolve("coverage.csv");
        assertThat(Run.of(FIT + " --coverage-out {}", log, coverage).status()).isZero();
        assertThat(Files.readAllLines(coverage)).hasSize(1 + 2 * states);
        Run evaluated = Run.of(FIT + " --policy {}", log, Files.writeString(folder.resolve("policy.csv"), policy));
        assertThat(evaluated.status()).as(evaluated.err()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "duration,0,4",
        "Sojourn time,2,2",
        "time,0,3",
        "holdingTime,1,3",
        "dt,1,2",
        "Duration (h),00:30,01:00",
        "repair_hours,1,3",
        "delta_t,1,2"
    })
    void anAverageBesideDurationsNeedsItsUnit(String name, String first, String second) throws IOException {
        Path model = model(name, first, second);
        assertRefused(Run.of("solve {} --average", model), name, "--per steps");
        assertValue(Run.of("solve {} --average --per steps --json", model), 1);
    }

    @Test
    void durationsOutliveAConversion() throws IOException {
        Path stored = folder.resolve("model.bvec");
        assertThat(Run.of("convert {} {}", model("duration", "1", "4"), stored).status())
                .isZero();
        assertRefused(Run.of("solve {} --average", stored), "duration");
        assertValue(Run.of("solve {} --average --rewards duration --json", stored), 2.5);
    }

    @ParameterizedTest
    @CsvSource({"duration,1,1", "Downtime hours,0,4", "weight,2,3"})
    void otherColumnsAreNoDurations(String name, String first, String second) throws IOException {
        assertValue(Run.of("solve {} --average --json", model(name, first, second)), 1);
    }

    @Test
    void costsAreMaximisedOnlyOnRequest() throws IOException {
        Path model = file("state,action,next_state,probability,cost\na,cheap,a,1,1\na,dear,a,1,9\n");
        assertRefused(Run.of(SOLVE, model), "--minimize", "--maximize");
        assertValue(Run.of(SOLVE + " --maximize", model), 18);
        assertValue(Run.of(SOLVE + " --maximize --start a", model), 18);
        assertValue(Run.of(FIT + " --maximize", model), 18);
        assertRefused(Run.of(SOLVE + " --maximize --minimize", model), "not both");
        assertThat(Run.of("learn {} --agent ucbvi --horizon 1 --episodes 50 --maximize --json", model)
                        .number("optimalValue"))
                .isEqualTo(9);
        assertValue(Run.of(SOLVE, file("state,next_state,probability,cost\na,a,1,3\n")), 6);
    }

    private Path server(String state, String action, String next) throws IOException {
        return file("state,action,next_state,rate,cost_rate\nidle,wait,busy,3,0\n" + state + "," + action + "," + next
                + ",3,1\nbusy,slow,idle,2,1\nbusy,fast,full,3,11\nbusy,fast,idle,5,11\nfull,slow,busy,2,2\n"
                + "full,fast,busy,5,12\n");
    }

    @ParameterizedTest
    @CsvSource({
        "busy,slow.,full,slow.",
        "busy,slwo,full,slwo",
        "busy,sloww,full,sloww",
        "busy,slow_,full,slow_",
        "bsuy,slow,full,bsuy",
        "bisy,slow,full,bisy",
        "busy,sloe,full,sloe",
        "busy,slow,ful,ful",
        "busy,slow,full!,full!"
    })
    void aSlipThatSplitsRatesIsRefused(String state, String action, String next, String slip) throws IOException {
        assertRefused(Run.of("solve {} --average --minimize", server(state, action, next)), "'" + slip + "'");
    }

    @Test
    void aSlipInSeveralStatesIsRefused() throws IOException {
        Path table = file("""
                state,action,next_state,rate,reward_rate
                up,run,down,1,9
                up,rnu,worn,1,9
                worn,run,down,1,5
                worn,rnu,up,1,5
                down,fix,up,2,0
                """);
        assertRefused(Run.of("solve {} --average", table), "'rnu'");
    }

    @Test
    void rewardsThatNobodyChoseStayUnchosen() throws IOException {
        Path table = file("id,state,action,next_state,probability\n1,a,x,a,1\n2,a,y,a,1\n");
        for (String ending : new String[] {"csv", "bvec", "drn", "umb", "npz"}) {
            Path copy = folder.resolve("copy." + ending);
            assertThat(Run.of("convert {} {}", table, copy).status()).isZero();
            assertRefused(Run.of(SOLVE, copy), "--rewards");
            assertValue(Run.of(SOLVE + " --rewards id", copy), 4);
        }
    }

    @Test
    void costsAreKnownUnderAnyOption() throws IOException {
        Path table = file("state,action,next_state,probability,fuelCost\na,x,a,1,10\na,y,a,1,4\n");
        assertRefused(Run.of(SOLVE + " --columns reward=fuelCost", table), "--minimize");
        assertRefused(Run.of(FIT + " --columns reward=fuelCost", table), "--minimize");
    }

    @Test
    void aDoneThatFollowsTheClockIsRefused() throws IOException {
        String header = "state,action,reward,next_state,done\n";
        Path timed = file(header + ("a,go,1,a,0\n".repeat(9) + "a,go,1,a,1\n").repeat(20));
        assertRefused(Run.of(FIT, timed), "after 10 steps", "time limit");
        assertValue(Run.of(FIT + " --columns truncated=done", timed), 2);
        assertValue(Run.of(FIT + " --columns terminated=done", timed), 1 / 0.55);
        assertValue(Run.of(FIT, file(header + "a,go,1,b,0\nb,go,1,c,1\n".repeat(200))), 1.5);
    }

    @Test
    void theTracesOfAVectorEnvironmentAreRefused() throws IOException {
        String header = "state,action,reward,next_state,dones,timeouts\n";
        String steps = "0,0,0,1,0,0\n1,0,-1,1,0,0\n";
        assertRefused(Run.of(FIT, file(header + (steps + "1,0,-1,0,1,1\n").repeat(30))), "next episode's start");
        assertRefused(
                Run.of(FIT, file(header + "1,0,-1,0,0,0\n" + (steps + "1,0,-1,0,1,1\n").repeat(30))),
                "next episode's start");
        assertValue(Run.of(FIT, file(header + (steps + "1,0,-1,1,1,1\n").repeat(30))), -1);
        assertRefused(Run.of(FIT, log("dones,infos", "True,{'TimeLimit.truncated': True}")), "'infos'");
    }

    @ParameterizedTest
    @CsvSource({"good,fair,fail", "Stage I,Stage II,Stage III", "held,hold,sold"})
    void statesMayDifferByOneLetter(String first, String second, String last) throws IOException {
        Path wear = file("state,next_state,rate\n" + first + "," + second + ",1\n" + second + "," + last + ",0.5\n");
        assertValue(Run.of("solve {} --total --rewards steps --json", wear), 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slow", "slow2", "slowB", "slow b", "flow", "low"})
    void labelsThatDifferOnPurposeAreKept(String action) throws IOException {
        assertThat(Run.of("solve {} --average --minimize", server("busy", action, "full"))
                        .status())
                .isZero();
    }
}
