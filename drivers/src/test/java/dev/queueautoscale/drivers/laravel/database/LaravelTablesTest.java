package dev.queueautoscale.drivers.laravel.database;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.source.SqlSource;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("frameworks")
class LaravelTablesTest {
  private final TestClock clock = new TestClock();

  private QueueReading read(QueueSource source) {
    return ((ReadResult.Seen) source.read(List.of("q"), clock.now()).get("q")).given(0).reading();
  }

  @ParameterizedTest
  @EnumSource(ServerDatabase.Dialect.class)
  void anOldLockIsAWaitingJobAndTheCacheTableHasPauses(ServerDatabase.Dialect dialect)
      throws Exception {
    long now = clock.now().getEpochSecond();
    try (LocalDatabase server = new LocalDatabase(dialect);
        java.sql.Connection app = server.connect();
        Statement sql = app.createStatement()) {
      ServerDatabase database = ServerDatabase.parse(server.url(), Optional.empty());
      sql.execute(
          "CREATE TABLE jobs (queue VARCHAR(255), available_at INTEGER, reserved_at INTEGER)");
      sql.execute(
          "INSERT INTO jobs VALUES ('q', %d, %1$d), ('q', %d, NULL)"
              .formatted(now - 3600, now + 3600));
      try (QueueSource source =
          new SqlSource(
              database,
              new LaravelTables(
                  "jobs",
                  ofSeconds(90),
                  new PauseKeys(List.of("shop-cache-"), List.of("database"), true)),
              clock::now)) {
        assertThat(read(source).oldestAge()).contains(Age.of(ofSeconds(3510)));
        assertThat(read(source).paused()).isFalse();
        sql.execute(
            "CREATE TABLE cache (" + database.quote("key") + " VARCHAR(255), expiration INTEGER)");
        sql.execute(
            "INSERT INTO cache VALUES ('shop-cache-illuminate:queue:paused:database:q', %d)"
                .formatted(now + 120));
        clock.sleep(ofSeconds(60));
        assertThat(read(source).paused()).isTrue();
        clock.sleep(ofSeconds(60));
        assertThat(read(source).paused()).isFalse();
      }
    }
  }
}
