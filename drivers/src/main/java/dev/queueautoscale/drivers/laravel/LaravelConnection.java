package dev.queueautoscale.drivers.laravel;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.NearMatches;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.drivers.store.SqsConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.source.SqlSource;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A Laravel app's queues, in any store.
 *
 * @param kind the store's {@code driver} in config/queue.php
 * @param downFiles one for each app, all of which exist in maintenance mode
 * @param retryAfter if our own config says, which then overrules the app's
 */
public record LaravelConnection(
    Connection store,
    String kind,
    List<Path> downFiles,
    Optional<FailedJobsTable> failedJobs,
    Optional<Duration> retryAfter)
    implements Connection {
  public static final Key<Section> FAILED_JOBS =
      Key.block(
          "failed_jobs", "Where the app's table of failed jobs is, so that they are counted.");

  private static final Key<String> URL =
      Key.text("url", "The database. Default: that of the jobs.");
  private static final Key<String> TABLE =
      Key.text("table", "The table of failed jobs.").withDefault("failed_jobs");
  private static final double USUAL_TIMEOUT_SECONDS = 60;
  public static final Duration USUAL_RETRY_AFTER = ofSeconds(90);

  /** It is {@code named} by the config, or else only looked for beside the jobs. */
  record FailedJobsTable(Database database, FailedJobs query, boolean named) {}

  /** The {@code jobs} are the database that holds the queues, if one does. */
  public static Optional<Connection> around(
      Optional<Connection> store,
      String kind,
      Optional<Database> jobs,
      Optional<Duration> retryAfter,
      Section block,
      DriverContext context) {

    List<LaravelWorker> workers =
        context.apps().stream().map(app -> new LaravelWorker(app, kind)).toList();
    List<Path> downFiles =
        workers.stream().allMatch(LaravelWorker::heedsMaintenance)
            ? workers.stream().map(LaravelWorker::downFile).distinct().toList()
            : List.of();
    List<Optional<String>> names =
        workers.stream().map(LaravelWorker::connection).distinct().toList();
    List<String> connections =
        names.contains(Optional.empty())
            ? List.of()
            : names.stream().map(Optional::orElseThrow).toList();

    Section failed = block.block(FAILED_JOBS);
    failed.allow(List.of(URL, SqlConnection.PASSWORD));
    FailedJobs query = new FailedJobs(failed.get(TABLE), connections);
    boolean named = block.has(FAILED_JOBS);
    Optional<Database> database =
        failed.has(URL) || (named && jobs.isEmpty())
            ? SqlConnection.database(failed, context)
            : jobs;
    Optional<FailedJobsTable> table =
        database.map(found -> new FailedJobsTable(found, query, named));
    return store.map(queues -> new LaravelConnection(queues, kind, downFiles, table, retryAfter));
  }

  @Override
  public void check(CommandCheck check) {
    if (store instanceof SqsConnection) {
      // There, the queue's own visibility timeout takes the place of retry_after.
      return;
    }

    Optional<Duration> known = retryAfter.or(new LaravelWorker(check.app(), kind)::retryAfter);
    Duration timeout =
        Seconds.duration(check.flags().number("--timeout").orElse(USUAL_TIMEOUT_SECONDS));
    Duration lapse = known.orElse(USUAL_RETRY_AFTER);
    check.warnIf(
        timeout.isZero() || timeout.compareTo(lapse) >= 0,
        "a job may run %s, but after %s another worker takes it too; make retry_after in config/queue.php%s longer than --timeout"
            .formatted(
                timeout.isZero() ? "for ever" : "for " + Seconds.text(timeout),
                Seconds.text(lapse),
                known.isPresent() ? "" : ", which we take to be the usual,"));
  }

  @Override
  public QueueSource open() {
    return new LaravelSource(
        this,
        store.open(),
        failedJobs.map(
            table -> new SqlSource(table.database, table.query, InstantSource.system())));
  }

  @Override
  public String location() {
    return store.location();
  }

  @Override
  public String description() {
    return store.description();
  }

  @Override
  public boolean listsQueues() {
    return store.listsQueues();
  }

  @Override
  public List<String> prefixes() {
    return store.prefixes();
  }

  @Override
  public NearMatches nearMatches(
      String ownDriver, Collection<Driver> drivers, NearMatches.Effort effort) {
    return store.nearMatches(ownDriver, drivers, effort);
  }
}
