package dev.queueautoscale.sql.source;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.sql.database.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Queues in a database, read with a bounded share of its time. */
public final class SqlSource implements QueueSource {
  /** Listing the queues reads the whole index, so it is not done on every tick. */
  private static final Duration LIST_EVERY = ofSeconds(3);

  private static final Duration LIST_AT_LEAST_EVERY = ofMinutes(1);

  private interface Work<T> {
    T on(SqlSession session) throws SQLException;
  }

  private final Database database;
  private final QueueQuery.Reader query;
  private final Allowance allowance;
  private final InstantSource wallClock;
  private volatile @Nullable Connection kept;
  private Instant listedAt = Instant.MIN;
  private Map<String, ReadResult.Seen> last = Map.of();
  private Instant lastAt = Instant.MIN;

  /** Rows are stamped by the wall clock, so their ages must be too. */
  public SqlSource(Database database, QueueQuery query, InstantSource wallClock) {
    this(database, query, wallClock, System::nanoTime);
  }

  SqlSource(Database database, QueueQuery query, InstantSource wallClock, LongSupplier nanoTime) {
    this.database = database;
    this.query = query.reader();
    this.allowance = new Allowance(nanoTime);
    this.wallClock = wallClock;
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, ReadResult> results = new HashMap<>();
    allowance.earn(now);
    try {
      if (query.bounded()
          || allowance.exceeds(Duration.ZERO)
          || !last.keySet().containsAll(queues)) {
        last = inSession(session -> query.read(session, queues));
        lastAt = now;
      }
      last.forEach((queue, seen) -> results.put(queue, aged(seen, Duration.between(lastAt, now))));
    } catch (SQLException e) {
      last = Map.of();
      queues.forEach(queue -> results.put(queue, new ReadResult.Blind(database.describe(e))));
    }
    return results;
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    allowance.earn(now);
    boolean affordable = query.bounded() || allowance.exceeds(Allowance.FULL.dividedBy(2));
    if (now.isBefore(listedAt.plus(affordable ? LIST_EVERY : LIST_AT_LEAST_EVERY))) {
      return DiscoveryResult.NOTHING;
    }
    listedAt = now;
    try {
      return DiscoveryResult.of(inSession(query::list));
    } catch (SQLException e) {
      return DiscoveryResult.failed(database.describe(e));
    }
  }

  /**
   * Until a read can be afforded, the oldest job is taken to be still waiting, and any worker may
   * have just taken one.
   */
  private static ReadResult aged(ReadResult.Seen seen, Duration since) {
    if (since.isZero()) {
      return seen;
    }
    QueueReading reading = seen.reading();
    Duration longer = reading.backlog() == 0 ? Duration.ZERO : since;
    Optional<Age> age =
        reading.oldestAge().map(was -> new Age(was.duration().plus(longer), was.atLeast()));
    Hints hints = reading.hints().withNewestJobAge(Optional.of(Duration.ZERO));
    return new ReadResult.Seen(
        new QueueReading(reading.backlog(), age, reading.paused(), reading.counters(), hints),
        seen.workerStatuses().stream().filter(WorkerStatus::busy).toList(),
        seen.notices(),
        seen.lapsed());
  }

  private <T> T inSession(Work<T> work) throws SQLException {
    boolean keep = false;
    try {
      Connection connection = kept;
      if (connection == null) {
        connection = database.open();
        kept = connection;
      }
      allowance.start();
      database.begin(connection);
      allowance.pinged();
      T result;
      try {
        result = work.on(new SqlSession(database, connection, wallClock.instant(), allowance));
      } finally {
        allowance.charge();
      }
      keep = database.end(connection);
      return result;
    } finally {
      if (!keep) {
        close();
      }
    }
  }

  @Override
  public void close() {
    Connection closing = kept;
    kept = null;
    try {
      if (closing != null) {
        closing.close();
      }
    } catch (SQLException e) {
      // It is broken, which is why it is being let go.
    }
  }
}
