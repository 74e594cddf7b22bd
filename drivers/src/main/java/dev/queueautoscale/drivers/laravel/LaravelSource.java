package dev.queueautoscale.drivers.laravel;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.drivers.store.RetryTrace;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A store's queues, with what a Laravel app keeps elsewhere: its maintenance mode, and its failed
 * jobs.
 */
final class LaravelSource implements QueueSource {
  private static final String LAPSED =
      "A job has been reserved for longer than retry_after, so the next free worker runs it again. If its worker is only slow, raise retry_after in config/queue.php.";

  private final LaravelConnection connection;
  private final QueueSource store;
  private final Optional<FailedJobsWatch> failedJobs;
  private final Map<String, RetryTrace> releases = new HashMap<>();

  LaravelSource(LaravelConnection connection, QueueSource store, Optional<QueueSource> failedJobs) {
    this.connection = connection;
    this.store = store;
    this.failedJobs = failedJobs.map(FailedJobsWatch::new);
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, ReadResult> results = new HashMap<>(store.read(queues, now));
    failedJobs.ifPresent(table -> table.poll(queues, now));
    boolean down =
        !connection.downFiles().isEmpty()
            && connection.downFiles().stream().allMatch(Files::exists);
    releases.keySet().retainAll(results.keySet());
    results.replaceAll(
        (queue, result) ->
            result instanceof ReadResult.Seen seen
                ? withNotices(withFailures(queue, seen, now), down)
                : result);
    return results;
  }

  private ReadResult.Seen withFailures(String queue, ReadResult.Seen seen, Instant now) {
    OptionalLong failed =
        releases.computeIfAbsent(queue, any -> new RetryTrace()).failed(released(seen), now);
    long inTable = failedJobs.map(table -> table.total(queue)).orElse(0L);
    if (failedJobs.filter(FailedJobsWatch::readable).isPresent()) {
      failed = OptionalLong.of(inTable + released(seen));
    } else if (failed.isPresent()) {
      failed = OptionalLong.of(inTable + failed.getAsLong());
    }
    return seen.with(seen.reading().with(seen.reading().counters().withFailed(failed)));
  }

  private ReadResult.Seen withNotices(ReadResult.Seen read, boolean down) {
    ReadResult.Seen seen = read;
    if (down && !seen.notices().contains(PauseKeys.MAINTENANCE)) {
      seen = seen.with(seen.reading().withPaused(true)).noting(PauseKeys.MAINTENANCE);
    }
    // An idle worker takes a dead one's job within its sleep.
    if (seen.lapsed().age().duration().toSeconds() >= 5) {
      seen = seen.noting(LAPSED);
    }
    return lostItsTable()
        ? seen.noting(
            "Failed jobs can't be counted: "
                + failedJobs.flatMap(FailedJobsWatch::failure).orElseThrow())
        : seen;
  }

  /** An app need not have the usual table, but one that the config names must be there. */
  private boolean lostItsTable() {
    return connection.failedJobs().filter(LaravelConnection.FailedJobsTable::named).isPresent()
        && failedJobs.flatMap(FailedJobsWatch::failure).isPresent();
  }

  private static long released(ReadResult.Seen seen) {
    return seen.reading().counters().failed().orElse(0);
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    return store.discover(patterns, now);
  }

  @Override
  public void knowWorkloads(List<Workload> workloads) {
    store.knowWorkloads(workloads);
  }

  @Override
  public void close() {
    failedJobs.ifPresent(FailedJobsWatch::close);
    store.close();
  }
}
