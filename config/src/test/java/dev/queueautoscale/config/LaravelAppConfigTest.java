package dev.queueautoscale.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.config.check.NearMatchWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a Laravel connection takes from the app's own files and tables. */
class LaravelAppConfigTest {
  private static final String QUEUE_PHP =
      """
      <?php return [
        'default' => env('QUEUE_CONNECTION', 'database'),
        'connections' => [
          // 'database' => ['retry_after' => 1],
          'database' => ['driver' => 'database', 'retry_after' => (int) env('DB_RETRY', 900)],
          'short' => [
            'driver' => 'database',
            'retry_after' => 8,
  'queue' => env('SHORT_QUEUE', 'q'),
          ],
        ],
      ];
      """;

  @TempDir private Path app;
  private Connection database;

  @BeforeEach
  void create() throws IOException, SQLException {
    Files.writeString(Files.createDirectory(app.resolve("config")).resolve("queue.php"), QUEUE_PHP);
    Files.createDirectory(app.resolve("shop"));
    database = DriverManager.getConnection("jdbc:sqlite:" + app.resolve("app.db"));
    execute(
        "CREATE TABLE jobs (id INTEGER PRIMARY KEY AUTOINCREMENT, queue, payload, attempts, reserved_at, available_at)");
  }

  @AfterEach
  void close() throws SQLException {
    database.close();
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }

  private Config config(String arguments, String keys) throws IOException {
    String yaml =
        "app: shop\nstate_dir: .\nqueues: {q: {}}\nconnections:\n  main: {driver: laravel-database, url: \"sqlite:app.db\", command: [sh, artisan, \"queue:work\", %s], %s}\n";
    return new ConfigLoader(
            Files.writeString(app.resolve("c.yaml"), yaml.formatted(arguments, keys)), Map.of())
        .whole();
  }

  private QueueSource open(String arguments, String keys) throws IOException {
    return config(arguments, keys).connections().get("main").open();
  }

  private static OptionalLong failed(ReadResult result) {
    return ((ReadResult.Seen) result).reading().counters().failed();
  }

  private static ReadResult.Seen read(QueueSource source) {
    ReadResult result = source.read(List.of("q"), Instant.now()).get("q");
    assertThat(result).isInstanceOf(ReadResult.Seen.class);
    return (ReadResult.Seen) result;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "short | '' | for 60 s, but after 8 s", "--tries, 3, short, --timeout=5 | '' |",
            "--timeout=600 | '' |",
        "--timeout=600 | env: {DB_RETRY: 300} | after 300 s", "--timeout=0 | '' | for ever",
            "--timeout=30 | retry_after_seconds: 20 | after 20 s"
      })
  void aTimeoutPastRetryAfterIsNamed(String arguments, String keys, String warning)
      throws IOException {
    List<String> warnings = config(arguments, keys).workloads().get(0).warnings();
    assertThat(warnings).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
  }

  @ParameterizedTest
  @CsvSource({"database, true", "--force, false"})
  void maintenanceModeIsAPause(String argument, boolean paused) throws IOException {
    Files.createFile(Files.createDirectories(app.resolve("storage/framework")).resolve("down"));
    try (QueueSource source = open(argument, "")) {
      assertThat(read(source).reading().paused()).isEqualTo(paused);
      assertThat(read(source).notices()).hasSize(paused ? 1 : 0);
    }
  }

  @Test
  void aPauseIsSeenUnderTheConnectionsOwnName() throws IOException, SQLException {
    execute("INSERT INTO jobs VALUES (1, 'q', '{}', 0, NULL, unixepoch())");
    execute(
        "CREATE TABLE cache AS SELECT 'laravel-cache-illuminate:queue:paused:short:q' AS key, unixepoch() + 600 AS expiration");
    try (QueueSource named = open("short", "");
        QueueSource usual = open("database", "")) {
      assertThat(List.of(read(named).reading().paused(), read(usual).reading().paused()))
          .containsExactly(true, false);
    }
  }

  @Test
  void failuresAreUnknownUntilThereIsATraceOfThem() throws IOException, SQLException {
    try (QueueSource source = open("database", "")) {
      assertThat(read(source).reading().counters().failed()).isEmpty();
      execute("INSERT INTO jobs VALUES (1, 'q', '{\"uuid\":\"a\"}', 1, NULL, unixepoch())");
      assertThat(read(source).reading().counters().failed()).hasValue(0);
      execute("UPDATE jobs SET id = 30, attempts = 31, reserved_at = unixepoch()");
      assertThat(read(source).reading().counters().failed()).hasValue(30);
      // Other jobs may be failing for good.
      Instant now = Instant.now();
      assertThat(failed(source.read(List.of("q", "other"), now).get("other"))).isEmpty();
      assertThat(failed(source.read(List.of("q"), now.plusSeconds(70)).get("q"))).hasValue(30);
      assertThat(failed(source.read(List.of("q"), now.plusSeconds(200)).get("q"))).isEmpty();
    }
  }

  @Test
  void failedJobsOfItsOwnConnectionAreCounted() throws IOException, SQLException {
    execute("CREATE TABLE dead (id INTEGER PRIMARY KEY, connection, queue)");
    execute("INSERT INTO dead VALUES (1, 'short', 'q')");
    try (QueueSource source = open("short", "failed_jobs: {table: dead}");
        QueueSource misspelt = open("short", "failed_jobs: {table: daed}")) {
      assertThat(read(source).reading().counters().failed()).hasValue(0);
      execute(
          "INSERT INTO dead VALUES (2, 'short', 'q'), (3, 'sqs', 'q'), (4, 'short', 'other'), (5, 'short', 'q')");
      await()
          .untilAsserted(() -> assertThat(read(source).reading().counters().failed()).hasValue(2));
      assertThat(read(misspelt).notices()).singleElement().asString().contains("no table daed");
    }
  }

  @Test
  void aQueueThatNeverHasAJobIsComparedWithThoseThatDo() throws IOException, SQLException {
    execute("INSERT INTO jobs VALUES (1, 'Q', '{}', 0, NULL, unixepoch())");
    ConnectionConfig connection = config("database", "").connections().get("main");
    try (QueueSource source = new NearMatchWatch(connection.open(), connection, List.of())) {
      read(source);
      ReadResult.Seen later =
          (ReadResult.Seen) source.read(List.of("q"), Instant.now().plusSeconds(2)).get("q");
      assertThat(later.notices()).singleElement().asString().contains("there is a queue 'Q'");
    }
  }

  @Test
  void aCommandWithoutAQueueServesOnlyItsConnectionsOwn() {
    assertThatThrownBy(() -> config("short", "env: {SHORT_QUEUE: mail}"))
        .hasMessageContaining("serves mail, so");
  }
}
