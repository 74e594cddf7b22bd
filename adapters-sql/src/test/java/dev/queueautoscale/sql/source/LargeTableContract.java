package dev.queueautoscale.sql.source;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.sql.database.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A table with more rows than one read may count. */
abstract class LargeTableContract {
  private static final int ROWS = 60_000;

  private final TestClock clock = new TestClock();
  private Connection app;
  private QueueSource source;

  protected abstract Connection connect() throws SQLException;

  protected abstract Database database();

  private void execute(String sql, Object... values) throws SQLException {
    try (Statement statement = app.createStatement()) {
      statement.execute(sql.formatted(values));
    }
  }

  /** Rows numbered from 1, each due at a time that SQL makes of its {@code n}. */
  private void create(String key, String due) throws SQLException {
    app = connect();
    execute("DROP TABLE IF EXISTS large");
    execute(
        "CREATE TABLE large (id BIGINT %s, queue VARCHAR(20), available_at BIGINT, reserved_at BIGINT)",
        key);
    execute(
        """
        INSERT INTO large WITH RECURSIVE part(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM part WHERE i < 249)
        SELECT n, 'q', %s + %s, NULL FROM (SELECT 250 * a.i + b.i + 1 AS n FROM part a, part b) numbers WHERE n <= %s""",
        now(), due, ROWS);
    JobTable table =
        new JobTable(
            "large",
            Optional.of("queue"),
            Optional.of("available_at"),
            Optional.of("reserved_at"),
            List.of(),
            Optional.empty());
    source = new SqlSource(database(), table, clock::now, () -> 0);
  }

  private long now() {
    return clock.now().getEpochSecond();
  }

  private ReadResult.Seen seen(String queue) {
    return (ReadResult.Seen) source.read(List.of("q", "other"), clock.now()).get(queue);
  }

  @AfterEach
  void close() throws SQLException {
    source.close();
    app.close();
  }

  @Test
  void followsALongBacklogAtBothEndsAndFindsItsOldestJobAnywhere() throws SQLException {
    create("PRIMARY KEY", "CASE WHEN n = 55555 THEN -3000 ELSE -10 END");
    assertThat(seen("q").reading().oldestAge()).contains(Age.of(ofSeconds(3000)));
    execute("DELETE FROM large WHERE id <= 7000 OR id = 55555");
    execute("UPDATE large SET reserved_at = %s WHERE id <= 7003", now());
    execute("INSERT INTO large VALUES (70000, 'q', %s, NULL), (70001, 'other', %1$s, NULL)", now());
    QueueReading reading = seen("q").reading();
    assertThat(reading.backlog()).isEqualTo(ROWS - 7003);
    assertThat(reading.inFlight()).hasValue(3);
    assertThat(reading.oldestAge()).contains(Age.of(ofSeconds(10)));
    execute("DELETE FROM large WHERE queue = 'q'");
    assertThat(List.of(seen("q").reading().backlog(), seen("other").reading().backlog()))
        .containsExactly(0L, 1L);
  }

  @Test
  void seesAtOnceAJobThatFallsDueAmongManyDelayedAndNamesTheMissingIndex() throws SQLException {
    create("PRIMARY KEY", "CASE WHEN n = 33333 THEN 5 ELSE 86400 END");
    assertThat(seen("q").reading().hints().delayed()).isEqualTo(ROWS);
    assertThat(seen("q").notices())
        .singleElement()
        .asString()
        .contains("(queue, reserved_at, available_at)");
    clock.sleep(ofSeconds(5));
    assertThat(seen("q").reading().backlog()).isOne();
    execute("CREATE INDEX by_due ON large (queue, reserved_at, available_at)");
    clock.sleep(ofMinutes(1));
    assertThat(seen("q").notices()).isEmpty();
  }

  @Test
  void withoutAKeyTheCountIsCappedButTheAgeIsTrue() throws SQLException {
    create("", "CASE WHEN n = 55555 THEN -3000 ELSE -10 END");
    execute("INSERT INTO large VALUES (70001, 'other', %s, NULL)", now());
    assertThat(seen("q").reading().backlog()).isEqualTo(TableReader.MOST_COUNTED);
    assertThat(seen("q").reading().oldestAge()).contains(Age.of(ofSeconds(3000)));
    assertThat(seen("other").reading().backlog()).isOne();
  }
}
