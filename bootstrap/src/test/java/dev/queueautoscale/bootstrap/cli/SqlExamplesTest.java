package dev.queueautoscale.bootstrap.cli;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConfigLoader;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The examples' own configs, on tables with the columns of Oban 2.23 and River 0.43 that they read.
 */
@Tag("frameworks")
class SqlExamplesTest {
  private static final String OBAN =
      """
      CREATE TYPE oban_job_state AS ENUM ('available', 'suspended', 'scheduled', 'executing', 'retryable', 'completed', 'discarded', 'cancelled');
      CREATE TABLE oban_jobs (queue text, state oban_job_state, scheduled_at timestamp);
      INSERT INTO oban_jobs SELECT queue, state, timezone('UTC', now()) + due
        FROM unnest(ARRAY['default', 'other']) queue, unnest(enum_range(NULL::oban_job_state)) state,
          unnest(ARRAY[interval '-1 hour', '1 hour']) due""";

  private static final String RIVER =
      """
      CREATE TYPE river_job_state AS ENUM ('available', 'cancelled', 'completed', 'discarded', 'pending', 'retryable', 'running', 'scheduled');
      CREATE TABLE river_job (queue text, state river_job_state, scheduled_at timestamptz);
      CREATE TABLE river_queue (name text, paused_at timestamptz);
      INSERT INTO river_queue VALUES ('default', NULL), ('mailers', now());
      INSERT INTO river_job SELECT queue, state, now() + due
        FROM unnest(ARRAY['default', 'mailers']) queue, unnest(enum_range(NULL::river_job_state)) state,
          unnest(ARRAY[interval '-1 hour', '1 hour']) due""";

  @TempDir private Path directory;

  @Test
  void eachCountsItsDueAndRunningJobs() throws Exception {
    try (LocalDatabase database = new LocalDatabase(ServerDatabase.Dialect.POSTGRESQL);
        java.sql.Connection app = database.connect();
        Statement sql = app.createStatement()) {
      sql.execute(OBAN);
      sql.execute(RIVER);
      for (String example : List.of("oban", "river")) {
        QueueReading busy = read(example, "default", database);
        assertThat(busy.backlog()).as(example).isEqualTo(3);
        assertThat(busy.inFlight()).as(example).hasValue(2);
        assertThat(busy.oldestAge().orElseThrow().duration())
            .isBetween(ofMinutes(60), ofMinutes(62));
        assertThat(read(example, "mailers", database).backlog()).as("empty or paused").isZero();
      }
    }
  }

  private QueueReading read(String example, String queue, LocalDatabase database)
      throws IOException {
    String text =
        Files.readString(Path.of("../examples", example, "queue-autoscale.yaml"))
            .replace("/srv/shop/current", directory.toString())
            .replaceFirst("\\[bin/\\w+", "[sh");
    Path file = Files.writeString(directory.resolve("c.yaml"), text + "state_dir: state\n");
    try (Config config = new ConfigLoader(file, Map.of("DATABASE_URL", database.url())).whole();
        QueueSource source = config.connections().get("main").open()) {
      return ((ReadResult.Seen) source.read(List.of(queue), Instant.now()).get(queue)).reading();
    }
  }
}
