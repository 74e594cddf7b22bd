package dev.queueautoscale.drivers.symfony;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sql.source.JobTable;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The Doctrine transport's table. Before Symfony 6.3 its times are in PHP's zone, which they don't
 * name, so that is worked out from the stamps of rows as they arrive.
 */
record MessagesTable(String name, Duration redeliverAfter) implements QueueQuery {
  /** Every zone is a whole number of these from UTC. */
  private static final int ZONE_STEP_SECONDS = 900;

  private static final int MOST_ZONE_STEPS = 14 * 4;

  /** A row that was not there so shortly before is new. */
  private static final Duration JUST_BEFORE = ofMinutes(2);

  @Override
  public Reader reader() {
    return new ZonedReader();
  }

  /** On MySQL, a finished row is marked with this year until a worker next polls. */
  private Reader rows() {
    return new JobTable(
            name,
            Optional.of("queue_name"),
            Optional.of("available_at"),
            Optional.of("delivered_at"),
            List.of(),
            Optional.of(redeliverAfter))
        .where("delivered_at IS NULL OR delivered_at < '9999-01-01'")
        .reader();
  }

  private final class ZonedReader implements Reader {
    private Reader rows = rows();
    private Duration ahead = Duration.ZERO;
    private Optional<String> createdAt = Optional.empty();
    private long lastId;
    private Instant lookedAt = Instant.EPOCH;

    @Override
    public Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues)
        throws SQLException {
      String table = session.table(name);
      if (createdAt.isEmpty()) {
        createdAt = Optional.of(session.time(table, "created_at").seconds());
      }
      session.forEachRow(
          "SELECT id, %s FROM %s ORDER BY id DESC LIMIT 1".formatted(createdAt.get(), table),
          List.of(),
          row -> sawNewest(row.getLong(1), row.getDouble(2), session.wallTime()));
      lookedAt = session.wallTime();
      return rows.read(session.shifted(ahead), queues);
    }

    /** An older row shows only that the zone is at least so far ahead. */
    private void sawNewest(long id, double stamp, Instant now) {
      boolean isNew = id > lastId && now.isBefore(lookedAt.plus(JUST_BEFORE));
      lastId = Math.max(lastId, id);
      double steps = (stamp - Seconds.unix(now)) / ZONE_STEP_SECONDS;
      // Rounded up, but for what the hosts' clocks may differ by.
      long zone = (long) Math.ceil(steps - 0.2);
      Duration shown = ofSeconds(zone * ZONE_STEP_SECONDS);
      if (Math.abs(zone) <= MOST_ZONE_STEPS
          && (isNew ? !shown.equals(ahead) : shown.compareTo(ahead) > 0)) {
        ahead = shown;
        rows = rows();
      }
    }

    @Override
    public Set<String> list(SqlSession session) throws SQLException {
      return rows.list(session.shifted(ahead));
    }

    @Override
    public boolean bounded() {
      return rows.bounded();
    }
  }
}
