package dev.queueautoscale.bootstrap.demo;

import static java.time.Duration.ofMillis;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** A worker like any other: it takes jobs until it is asked to stop, then finishes its job. */
public final class DemoWorker {
  private static final Duration IDLE_POLL = ofMillis(100);

  private DemoWorker() {}

  public static void main(String[] arguments) throws SQLException, InterruptedException {
    AtomicBoolean stopping = new AtomicBoolean();
    CompletableFuture<Boolean> finished = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  stopping.set(true);
                  finished.join();
                }));
    // The demo has no guard, so a worker looks for itself whether the demo was killed.
    Optional<ProcessHandle> demo = ProcessHandle.current().parent();
    try (DemoQueue jobs = new DemoQueue(Path.of(arguments[0]))) {
      while (!stopping.get() && ProcessHandle.current().parent().equals(demo)) {
        Optional<DemoQueue.Job> job = jobs.take();
        Thread.sleep(job.map(DemoQueue.Job::work).orElse(IDLE_POLL).toMillis());
        if (job.isPresent()) {
          jobs.finish(job.get());
        }
      }
    } finally {
      finished.complete(true);
    }
  }
}
