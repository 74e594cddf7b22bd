package dev.queueautoscale.drivers.symfony;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.sql.database.SqliteDatabase;
import dev.queueautoscale.sql.database.SqliteLibrary;
import dev.queueautoscale.sql.source.CustomQuery;
import dev.queueautoscale.sql.source.SqlSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTableTest extends QueueSourceContract {
  @TempDir private Path directory;
  private java.sql.Connection app;
  private QueueSource source;
  private Duration zone = Duration.ZERO;

  @BeforeEach
  void createTable() throws SQLException {
    SqliteLibrary.load(directory);
    app = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("app.db"));
    execute("PRAGMA synchronous = OFF");
    execute(
        """
        CREATE TABLE messenger_messages (id INTEGER PRIMARY KEY AUTOINCREMENT, queue_name TEXT,
          created_at DATETIME, available_at DATETIME, delivered_at DATETIME)""");
    source = open("app.db", Doctrine.USUAL_TABLE);
  }

  @AfterEach
  void close() throws SQLException {
    source.close();
    app.close();
  }

  private QueueSource open(String file, String table) {
    return new SqlSource(
        new SqliteDatabase(directory.resolve(file), directory),
        Doctrine.query(table, ofHours(1)),
        clock::now);
  }

  private void execute(String sql, String... parameters) throws SQLException {
    try (PreparedStatement statement = app.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      statement.execute();
    }
  }

  private String stamp(long inSeconds) {
    return clock
        .now()
        .plus(zone)
        .plusSeconds(inSeconds)
        .toString()
        .replace('T', ' ')
        .replace("Z", "");
  }

  private void add(String queue, long dueIn, String deliveredAt) throws SQLException {
    execute(
        "INSERT INTO messenger_messages VALUES (NULL, ?, ?, ?, nullif(?, ''))",
        queue,
        stamp(0),
        stamp(dueIn),
        deliveredAt);
  }

  @Override
  protected QueueSource source() {
    return source;
  }

  @Override
  protected void push(String queue, int jobs) throws SQLException {
    for (int i = 0; i < jobs; i++) {
      add(queue, 0, "");
    }
  }

  @Override
  protected void take(String queue, int jobs) throws SQLException {
    execute(
        "DELETE FROM messenger_messages WHERE id IN (SELECT id FROM messenger_messages WHERE queue_name = ? ORDER BY id LIMIT "
            + jobs
            + ")",
        queue);
  }

  @Override
  protected QueueSource unreachable() {
    return open("none.db", Doctrine.USUAL_TABLE);
  }

  @Test
  void rowsAreWaitingDelayedRunningAbandonedOrDone() throws SQLException {
    add("q", 0, "");
    add("q", 60, "");
    add("q", 0, stamp(0));
    add("q", -4000, stamp(-3700));
    add("q", 0, "9999-12-31 23:59:59");

    QueueReading reading = read("q");
    assertThat(reading.backlog()).isEqualTo(2);
    assertThat(reading.oldestAge()).contains(Age.of(ofSeconds(100)));
    assertThat(reading.hints().delayed()).isEqualTo(1);
    assertThat(reading.inFlight()).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {-480, -210, 0, 60, 345, 840})
  void stampsInPhpsOwnZoneAreReadRight(int minutesAhead) throws SQLException {
    zone = ofMinutes(minutesAhead);
    watch("q", 1);
    add("q", 0, "");
    add("q", 600, "");

    QueueReading reading = watch("q", 3);
    assertThat(reading.backlog()).isEqualTo(1);
    assertThat(reading.oldestAge()).contains(Age.of(ofSeconds(3)));
  }

  @Test
  void aJobFromBeforeTheFirstReadIsDueInAZoneThatIsAhead() throws SQLException {
    zone = ofHours(2);
    add("q", 0, "");
    clock.sleep(ofMinutes(40));

    assertThat(read("q").backlog()).isEqualTo(1);
  }

  @Test
  void aWrongTableIsNamed() {
    try (QueueSource wrong = open("app.db", "messages")) {
      assertThat(wrong.read(List.of("q"), clock.now()).get("q").toString())
          .contains("Blind", "no such table: messages", "messenger:setup-transports");
    }
  }

  @Test
  void transportsAreReadFromTheAppAndFailedMessagesAreLeftAlone() throws Exception {
    Files.writeString(directory.resolve(".env"), "APP_ENV=dev\nDSN=sync://\n");
    Files.writeString(directory.resolve(".env.local"), "APP_ENV=prod\nDSN=doctrine://default\n");
    Files.writeString(
        Files.createDirectories(directory.resolve("config/packages")).resolve("messenger.yaml"),
        """
        framework:
          messenger:
            failure_transport: dead
            transports:
              async: '%env(DSN)%'
              urgent: {dsn: '%env(DSN)%', options: {queue_name: slow}}
              dead: 'doctrine://default?queue_name=dead'
              events: 'redis://cache/events'
              audit: 'doctrine://default?table_name=audit'
        when@prod:
          framework: {messenger: {transports: {urgent: {options: {queue_name: high}}}}}
        """);
    SymfonyApp symfony = new SymfonyApp(new WorkerApp(Flags.of(List.of()), directory, Map.of()));
    Doctrine layout =
        new Doctrine(
            new SqlConnection(
                new SqliteDatabase(directory, directory), new CustomQuery(""), "", true),
            Doctrine.USUAL_TABLE);
    source = new TransportSource(source, Routes.of(List.of(symfony), layout, Map.of()));
    push("default", 2);
    push("high", 3);
    push("dead", 1);
    push("another-apps", 1);

    assertThat(read("async").backlog()).isEqualTo(2);
    assertThat(read("urgent").backlog()).isEqualTo(3);
    assertThat(read("scheduler_default").hints().wakeIn()).contains(Duration.ZERO);
    assertThat(source.discover(List.of("*"), clock.now()).queues()).containsOnly("async", "urgent");
    assertThat(source.read(List.of("events", "audit"), clock.now()))
        .containsOnly(
            Map.entry(
                "events",
                new ReadResult.Blind("the transport is on redis://, and not in this database")),
            Map.entry(
                "audit",
                new ReadResult.Blind(
                    "the transport is in another table; give it a connection with table: audit")));
  }
}
