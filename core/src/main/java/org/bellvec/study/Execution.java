package org.bellvec.study;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.common.Parameters;
import org.bellvec.common.Version;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.runtime.Require;

/** Works out which of a study's runs are missing, and has an executor do them. */
final class Execution {
    private final Study study;
    private final RunOptions options;
    private final List<Job> jobs = new ArrayList<>();
    private final Map<String, Job> byIdentity = new LinkedHashMap<>();
    private final Map<String, RunRecord> finished = new HashMap<>();
    private final Map<String, String> failures = new HashMap<>();

    Execution(Study study) {
        Require.count("number of models", study.worlds.size());
        Require.count("number of agents", study.contenders.size());
        this.study = study;
        options = study.running;
        for (World world : study.worlds) {
            switch (world) {
                case World.Numbered numbered -> addJobs(numbered);
                case World.Control control -> addJobs(control);
            }
        }
        jobs.forEach(job -> byIdentity.putIfAbsent(job.spec().identity(), job));
    }

    private void addJobs(World.Numbered world) {
        IdentityHashMap<Environment, Instance> known = new IdentityHashMap<>();
        List<Instance> instances = LongStream.rangeClosed(1, study.seeds)
                .mapToObj(seed -> known.computeIfAbsent(
                        world.bySeed().apply(seed), made -> new Instance(world.name(), task(made))))
                .toList();
        for (Study.Contender contender : study.contenders) {
            for (int i = 0; i < study.seeds; i++) {
                long seed = i + 1L;
                Instance instance = instances.get(i);
                jobs.add(new NumberedJob(
                        spec(world, instance.content, contender, seed),
                        study.setting,
                        contender,
                        world.shared()
                                ? instance::task
                                : () -> task(world.bySeed().apply(seed))));
            }
        }
    }

    private void addJobs(World.Control world) {
        String content = ControlJob.content(world.name(), world.factory().get());
        for (Study.Contender contender : study.contenders) {
            for (long seed = 1; seed <= study.seeds; seed++) {
                jobs.add(new ControlJob(
                        spec(world, content, contender, seed),
                        contender.name(),
                        world.factory().get()));
            }
        }
    }

    private RunSpec spec(World world, String content, Study.Contender contender, long seed) {
        String agent =
                contender.own() == null ? Parameters.parse(contender.name()).canonical() : "own " + contender.name();
        return new RunSpec(study.setting.text(), world.name(), content, agent, seed, Version.current());
    }

    private record Instance(Task task, String content) {
        Instance(String name, Task task) {
            this(task, Contents.of(name, task));
        }
    }

    private Task task(Environment world) {
        return study.inputs.apply(study.setting.task(world));
    }

    StudyResult run(RunStore store, RunExecutor executor) throws IOException {
        Map<List<Object>, RunSpec> byModelAndSeed = new HashMap<>();
        jobs.forEach(
                job -> byModelAndSeed.put(List.of(job.spec().model(), job.spec().seed()), job.spec()));
        Optional<String> otherVersion = Optional.empty();
        for (RunRecord saved : store.load()) {
            RunSpec old = saved.spec();
            RunSpec planned = byModelAndSeed.getOrDefault(
                    List.of(old.model(), old.seed()), jobs.getFirst().spec());
            planned.conflictWith(old).ifPresent(Execution::refuse);
            otherVersion = old.version().equals(planned.version()) ? otherVersion : Optional.of(old.version());
            finished.put(old.inVersion(planned.version()).identity(), saved);
        }
        List<RunSpec> missing = byIdentity.values().stream()
                .map(Job::spec)
                .filter(spec -> !finished.containsKey(spec.identity()))
                .toList();
        if (otherVersion.isPresent() && !missing.isEmpty()) {
            refuse("they are from version " + otherVersion.get() + ", whose agents may act differently. Version "
                    + Version.current() + " reports them again but adds none, and " + missing.size() + " of the "
                    + byIdentity.size() + " runs are missing");
        }
        int before = finished.size();
        try {
            executor.execute(missing, ending -> {
                keep(ending, store);
                options.progress()
                        .onProgress("Running", (double) (finished.size() - before + failures.size()) / missing.size());
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted during the study");
        }
        return result(jobs.size() - missing.size());
    }

    private static void refuse(String why) {
        throw new IllegalArgumentException(
                "The saved runs do not fit this study: " + why + ". Keep it in another folder");
    }

    /** Thread-safe. */
    RunExecutor.Ending attempt(RunSpec spec) {
        Job job = byIdentity.get(spec.identity());
        if (job == null) {
            return new RunExecutor.Ending(
                    spec, null, "the machine that was to run it has another model, or another version of bellvec");
        }
        try {
            return new RunExecutor.Ending(spec, job.run(options), "");
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | AssertionError e) {
            return new RunExecutor.Ending(spec, null, describe(e));
        }
    }

    /** A refusal explains itself. Anything else is likely a bug in an agent or an environment, so its place is given. */
    private static String describe(Throwable failure) {
        boolean refusal = failure instanceof IllegalArgumentException
                || failure instanceof IllegalStateException
                || failure instanceof MemoryLimitException;
        if (refusal && failure.getMessage() != null) {
            return failure.getMessage();
        }
        return failure
                + Arrays.stream(failure.getStackTrace())
                        .filter(frame -> !frame.getClassName().matches("(java|jdk)\\..*"))
                        .findFirst()
                        .map(frame -> ", at " + frame.getFileName() + ":" + frame.getLineNumber())
                        .orElse("");
    }

    private void keep(RunExecutor.Ending ending, RunStore store) throws IOException {
        RunRecord run = ending.result();
        if (run == null) {
            failures.put(ending.spec().identity(), ending.failure());
        } else {
            store.save(run);
            finished.put(ending.spec().identity(), run);
        }
    }

    private StudyResult result(int reused) {
        List<Entry> entries = new ArrayList<>();
        List<String> failed = new ArrayList<>();
        Map<String, OptionalDouble> largestRegrets = new HashMap<>();
        for (int first = 0; first < jobs.size(); first += study.seeds) {
            List<RunRecord> runs = new ArrayList<>();
            DoubleStream.Builder largest = DoubleStream.builder();
            for (Job job : jobs.subList(first, first + study.seeds)) {
                RunRecord run = finished.get(job.spec().identity());
                if (run == null) {
                    failed.add(job.agent() + " on " + job.spec().model() + ", seed "
                            + job.spec().seed() + ": " + failures.get(job.spec().identity()));
                } else {
                    runs.add(run);
                    if (!run.bound().isEmpty()) {
                        largestRegrets
                                .computeIfAbsent(job.spec().content(), _ -> job.largestRegret())
                                .ifPresent(largest);
                    }
                }
            }
            Job job = jobs.get(first);
            if (!runs.isEmpty()) {
                entries.add(new Entry(
                        job.spec().model(),
                        job.agent(),
                        job.score(),
                        runs,
                        disclosures(job, runs.getFirst().spec().version()),
                        largest.build().average()));
            }
        }
        return new StudyResult(entries, failed, reused);
    }

    private static List<String> disclosures(Job job, String version) {
        return version.equals(job.spec().version())
                ? job.disclosures()
                : Stream.concat(
                                Stream.of("was run by version " + version + ", with that version's defaults"),
                                job.disclosures().stream())
                        .toList();
    }
}
