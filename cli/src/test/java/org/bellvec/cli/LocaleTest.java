package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocaleTest {
    @TempDir
    Path folder;

    /** All that some commands print and write, without their timings. */
    private Map<String, String> outputs(String language, String zone) throws IOException {
        Locale usualLocale = Locale.getDefault();
        TimeZone usualZone = TimeZone.getDefault();
        Locale.setDefault(Locale.forLanguageTag(language));
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        Map<String, String> outputs = new TreeMap<>();
        Path out = Files.createDirectory(folder.resolve("out"));
        try {
            for (String command : List.of(
                    "solve GRID:SIZE=40 --discount 0.99 --method POLICY-ITERATION --out {}/policy.csv",
                    "convert forest:states=1200 {}/model.npz",
                    "convert forest:states=1200 {}/model.drn",
                    "convert {}/model.drn {}/model.csv",
                    "convert {}/model.csv {}/model.bvec",
                    "info dense:states=9000000,actions=9 --memory-limit 1.5GB",
                    "bound --epsilon 0.001 --delta 0.05",
                    "learn riverswim --agent UCBVI --horizon 9 --episodes 1500 --out {}/curve.csv --plot {}/curve.png",
                    "compare lock:length=2/3 --agent psrl --agent ucbvi --horizon 3 --episodes 1200 --seeds 3 --out {}/study")) {
                Run run = Run.of(command.replace("{}", out.toString()));
                outputs.put(command, run.status() + withoutTimes(run.out()) + run.err());
            }
            try (Stream<Path> files = Files.walk(out)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    String name = out.relativize(file).toString();
                    if (!name.matches("study.(runs.*|timings.csv)")) {
                        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
                        outputs.put(name, name.endsWith(".html") ? withoutTimes(text) : text);
                    }
                }
            }
        } finally {
            Locale.setDefault(usualLocale);
            TimeZone.setDefault(usualZone);
        }
        Files.move(out, folder.resolve(language));
        return outputs;
    }

    private static String withoutTimes(String text) {
        return text.replaceAll("\\d+\\.\\d+ s\\b *", "");
    }

    /** Turkish has its own letter case and decimal comma, and Egyptian Arabic its own digits. */
    @Test
    void noOutputDependsOnTheLocaleOrTheTimeZone() throws IOException {
        Map<String, String> usual = outputs("en-US", "UTC");
        assertThat(usual).containsKeys("policy.csv", "model.npz", "model.bvec", "curve.png");
        for (Map<String, String> other :
                List.of(outputs("tr-TR", "Pacific/Chatham"), outputs("ar-EG", "America/St_Johns"))) {
            assertThat(usual.keySet().stream().filter(name -> !usual.get(name).equals(other.get(name))))
                    .isEmpty();
        }
    }
}
