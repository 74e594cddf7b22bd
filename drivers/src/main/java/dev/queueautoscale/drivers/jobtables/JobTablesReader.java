package dev.queueautoscale.drivers.jobtables;

import static dev.queueautoscale.drivers.jobtables.JobTableWorkers.ALL_QUEUES;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sql.source.JobTable;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes readings of a library's rows, its pauses, its workers and its schedules. */
final class JobTablesReader implements QueueQuery.Reader {
  private static final String USUAL_QUEUE = "default";
  private static final String UNNAMED =
      "Some jobs have no queue, and only a worker that is given none takes those. Add a queue named %s, with such a command."
          .formatted(ALL_QUEUES);

  /** The statements for the tables as they were when first read. */
  private record Readers(String unfinished, QueueQuery.Reader byQueue, QueueQuery.Reader asOne) {}

  private final JobTablesQuery query;
  private final JobTables tables;
  private final Survey survey;
  private @Nullable Readers readers;

  JobTablesReader(JobTablesQuery query) {
    this.query = query;
    this.tables = query.tables();
    this.survey = new Survey(tables);
  }

  @Override
  public Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues)
      throws SQLException {
    Readers known = readers == null ? describe(session) : readers;
    // A read that fails, as after a migration, leaves the tables to be described again.
    readers = null;
    // What a stop depends on is read last, so that it is the freshest.
    survey.takeIfDue(session, known.unfinished());
    Set<String> paused = names(session, tables.pausedQueues());
    List<String> named = queues.stream().filter(queue -> !queue.equals(ALL_QUEUES)).toList();
    Map<String, ReadResult.Seen> readings = new HashMap<>(known.byQueue().read(session, named));
    if (queues.contains(ALL_QUEUES)) {
      readings.putAll(known.asOne().read(session, List.of(ALL_QUEUES)));
    }
    List<KnownWorker> workers = tables.workers(session);
    Map<String, Duration> newest = newestJobs(session, readings);
    readers = known;

    Optional<String> first = queues.stream().min(keepingOrder(paused));
    readings.replaceAll(
        (queue, seen) -> {
          boolean keeps = recurs() && first.equals(Optional.of(queue));
          Duration newestJob = newest.get(query.sharedWorkers() ? ALL_QUEUES : queue);
          return new ReadResult.Seen(
              completed(seen.reading(), queue, keeps, newestJob).withPaused(paused.contains(queue)),
              workers.stream().filter(each -> each.serves(queue)).map(KnownWorker::status).toList(),
              seen.notices(),
              seen.lapsed());
        });
    if (survey.sawUnnamed() && !queues.contains(ALL_QUEUES)) {
      first.ifPresent(
          queue -> readings.computeIfPresent(queue, (any, seen) -> seen.noting(UNNAMED)));
    }
    return readings;
  }

  private QueueReading completed(
      QueueReading counted, String queue, boolean keeps, @Nullable Duration newestJob) {
    Hints hints =
        new Hints(
                survey.delayed(queue),
                Optional.of(Duration.ZERO).filter(now -> keeps || survey.neglects(queue)),
                Optional.empty(),
                OptionalLong.empty(),
                false)
            .withNewestJobAge(Optional.ofNullable(newestJob));
    Counters counters = counted.counters().withFailed(survey.failures(queue));
    return new QueueReading(counted.backlog(), counted.oldestAge(), false, counters, hints);
  }

  /** A schedule needs a pool to keep its worker in, even while no queue has a job. */
  @Override
  public Set<String> list(SqlSession session) throws SQLException {
    Readers known = readers == null ? describe(session) : readers;
    survey.takeIfDue(session, known.unfinished());
    Set<String> queues = new HashSet<>(known.byQueue().list(session));
    if (recurs()) {
      queues.addAll(survey.scheduled().isEmpty() ? Set.of(USUAL_QUEUE) : survey.scheduled());
    }
    queues.removeAll(names(session, tables.deadLetterQueues(session)));
    queues.remove(ALL_QUEUES);
    return queues;
  }

  private boolean recurs() {
    return switch (query.recurring()) {
      case YES -> true;
      case NO -> false;
      case AS_THE_TABLES_SAY -> !survey.scheduled().isEmpty();
    };
  }

  /** The pool that is the likeliest to have a worker anyway comes first. */
  private Comparator<String> keepingOrder(Set<String> paused) {
    return Comparator.<String, Boolean>comparing(paused::contains)
        .thenComparing(queue -> !queue.equals(ALL_QUEUES))
        .thenComparing(queue -> !survey.scheduled().contains(queue))
        .thenComparing(queue -> !queue.equals(USUAL_QUEUE))
        .thenComparing(Comparator.naturalOrder());
  }

  private Map<String, Duration> newestJobs(
      SqlSession session, Map<String, ReadResult.Seen> readings) throws SQLException {
    Optional<String> sql = tables.newestJobs(session);
    boolean mayRun =
        (query.sharedWorkers() && !readings.containsKey(ALL_QUEUES))
            || readings.values().stream()
                .anyMatch(seen -> seen.given(1).reading().inFlight().orElse(1) > 0);
    Map<String, Duration> ages = new HashMap<>();
    if (sql.isPresent() && mayRun) {
      session.forEachRow(
          sql.get(),
          List.of(),
          row -> {
            Duration age = Seconds.duration(Math.max(0, row.getDouble(2)));
            ages.put(row.getString(1), age);
            ages.merge(ALL_QUEUES, age, BinaryOperator.minBy(Comparator.naturalOrder()));
          });
    }
    return ages;
  }

  private Readers describe(SqlSession session) throws SQLException {
    String unfinished = tables.unfinished(session);
    String served =
        Stream.concat(tables.pausedQueues().stream(), tables.deadLetterQueues(session).stream())
            .map(" AND queue NOT IN (%s)"::formatted)
            .collect(joining("", "locked_at IS NOT NULL OR (1 = 1", ")"));
    return new Readers(
        unfinished,
        rows(Optional.of("queue")).from(unfinished).reader(),
        rows(Optional.empty()).from(unfinished).where(served).reader());
  }

  private JobTable rows(Optional<String> queue) {
    return new JobTable(
        tables.table(),
        queue,
        Optional.of("due_at"),
        Optional.of("locked_at"),
        List.of(),
        Optional.of(tables.lockLasts()));
  }

  private static Set<String> names(SqlSession session, Optional<String> sql) throws SQLException {
    return sql.isPresent() ? session.texts(sql.get(), List.of()) : Set.of();
  }
}
