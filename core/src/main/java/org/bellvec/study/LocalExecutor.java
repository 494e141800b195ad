package org.bellvec.study;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Spreads runs over this JVM's threads. */
record LocalExecutor(int threads, Function<RunSpec, RunExecutor.Ending> worker) implements RunExecutor {
    @Override
    public void execute(List<RunSpec> runs, Listener listener) throws IOException, InterruptedException {
        try (ExecutorService pool = Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().daemon().name("bellvec-run-", 1).factory())) {
            try {
                CompletionService<Ending> endings = new ExecutorCompletionService<>(pool);
                runs.forEach(run -> {
                    var _ = endings.submit(() -> worker.apply(run));
                });
                for (int done = 0; done < runs.size(); done++) {
                    listener.ended(endings.take().get());
                }
            } catch (ExecutionException e) {
                throw new IllegalStateException(e.getCause());
            } finally {
                pool.shutdownNow();
            }
        }
    }
}
