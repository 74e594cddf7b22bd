package dev.queueautoscale.drivers.laravel.database;

import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.sql.source.JobTable;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSession;
import java.io.Reader;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Laravel's database queues, and the pauses that it keeps in its cache table if that is beside
 * them.
 */
public record LaravelTables(JobTable jobs, PauseKeys pauses) implements QueueQuery {
  private static final Duration DESCRIBE_EVERY = ofMinutes(1);
  private static final int KEYS_A_STATEMENT = 5000;

  public LaravelTables(String table, Duration retryAfter, PauseKeys pauses) {
    this(
        new JobTable(
            table,
            Optional.of("queue"),
            Optional.of("available_at"),
            Optional.of("reserved_at"),
            List.of(),
            Optional.of(retryAfter)),
        pauses);
  }

  @Override
  public Reader reader() {
    return new TablesReader();
  }

  private final class TablesReader implements Reader {
    private final Reader table = jobs.reader();
    private final ReleasedRows released = new ReleasedRows(jobs.name());
    private Instant describedAt = Instant.EPOCH;
    private boolean hasCache;
    private boolean showsAttempts;

    @Override
    public Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues)
        throws SQLException {
      Map<String, ReadResult.Seen> readings = table.read(session, queues);
      if (Duration.between(describedAt, session.wallTime()).abs().compareTo(DESCRIBE_EVERY) >= 0) {
        describedAt = session.wallTime();
        hasCache = session.schema("cache").columns().containsKey("expiration");
        showsAttempts =
            session
                .schema(jobs.name())
                .columns()
                .keySet()
                .containsAll(List.of("id", "attempts", "payload"));
      }
      if (showsAttempts) {
        released.read(session, queues);
      }
      // A pause matters only where jobs wait.
      List<String> waiting =
          queues.stream()
              .filter(queue -> requireNonNull(readings.get(queue)).given(0).reading().backlog() > 0)
              .toList();
      Set<String> found = waiting.isEmpty() || !hasCache ? Set.of() : paused(session, waiting);
      readings.replaceAll(
          (queue, seen) -> {
            Counters counters =
                seen.reading().counters().withFailed(OptionalLong.of(released.total(queue)));
            return pauses.apply(found, queue, seen.with(seen.reading().with(counters)));
          });
      return readings;
    }

    @Override
    public Set<String> list(SqlSession session) throws SQLException {
      return table.list(session);
    }

    @Override
    public boolean bounded() {
      return table.bounded();
    }

    private Set<String> paused(SqlSession session, List<String> queues) {
      List<String> keys = pauses.of(queues);
      Set<String> found = new HashSet<>();
      try {
        for (int from = 0; from < keys.size(); from += KEYS_A_STATEMENT) {
          List<String> some = keys.subList(from, Math.min(keys.size(), from + KEYS_A_STATEMENT));
          String sql = "SELECT %1$s FROM cache WHERE expiration > %2$s AND %1$s IN %3$s";
          found.addAll(
              session.texts(
                  sql.formatted(
                      session.database().quote("key"), session.now(), SqlSession.marks(some)),
                  some));
        }
      } catch (SQLException e) {
        // This user may be allowed to read only the jobs.
        hasCache = false;
      }
      return found;
    }
  }
}
