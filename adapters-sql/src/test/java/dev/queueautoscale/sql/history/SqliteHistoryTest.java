package dev.queueautoscale.sql.history;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.history.Curves;
import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.HistoryException;
import dev.queueautoscale.application.history.Report;
import dev.queueautoscale.application.history.Retention;
import dev.queueautoscale.application.history.Subject;
import dev.queueautoscale.application.history.Window;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.domain.count.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteHistoryTest {
  private static final Instant START = Instant.parse("2027-01-15T08:00:00Z");

  @TempDir Path directory;
  private final List<String> news = new ArrayList<>();
  private long freeBytes = Long.MAX_VALUE;
  private Instant now = START;
  private Path file;
  private SqliteHistory store;
  private History history;

  @BeforeEach
  void open() {
    file = directory.resolve("history.db");
    reopen(Retention.DEFAULT);
    write(0, 1);
  }

  private void reopen(Retention retention) {
    Optional.ofNullable(store).ifPresent(SqliteHistory::close);
    store = SqliteHistory.writing(directory, retention, news::add, disk -> freeBytes);
    history = new History(store, () -> {});
  }

  @AfterEach
  void close() {
    store.close();
  }

  private void write(long seconds, int queues, Happening... happenings) {
    now = now.plusSeconds(seconds);
    store.write(Pages.of(now, seconds, queues, List.of(happenings)));
  }

  private void run(Duration length, long everySeconds, int queues) {
    for (long i = 0; i < length.toSeconds() / everySeconds; i++) {
      write(everySeconds, queues);
    }
  }

  private WorkloadRecord last(Duration length) {
    return history.totals("q0", Window.last(length, now)).orElseThrow();
  }

  private static long jobs(WorkloadRecord record) {
    return Math.round(record.figures().jobs().value().orElse(0.0));
  }

  private Curves curves(Duration ago, Duration length) {
    Instant from = now.minus(ago);
    return history.curves(Subject.of("q0"), new Window(from, from.plus(length)), 360).orElseThrow();
  }

  @Test
  void thinningLosesNoCountAndAnyWindowAddsUp() {
    run(ofDays(9), 3600, 2);
    run(ofHours(3), 60, 2);
    run(ofMinutes(15), 5, 2);

    long all = Duration.between(START, now).toSeconds();
    assertThat(jobs(last(ofDays(30)))).isEqualTo(11 * all);
    assertThat(last(ofDays(30)).unobservedSeconds()).isZero();
    assertThat(last(ofDays(30)).workerHours()).isEqualTo(2.0 * all / 3600);
    Random random = new Random(1);
    for (int i = 0; i < 100; i++) {
      Window window =
          Window.last(Duration.ofSeconds(1 + Math.round(Math.pow(all, random.nextDouble()))), now);
      WorkloadRecord one = history.totals("q0", window).orElseThrow();
      assertThat(history.report(window).orElseThrow().entries().get(0).record()).isEqualTo(one);
      long seconds = Duration.between(one.from(), one.to()).toSeconds();
      long sample = seconds > 3 * 3600 ? 3600 : seconds > 890 ? 60 : 5;
      assertThat(jobs(one) / 11).as("%s", one).isBetween(seconds, seconds + sample);
    }
  }

  @Test
  void aChartHasTheFinestStepThatIsKeptAndFits() {
    run(ofDays(8), 3600, 1);
    run(ofMinutes(10), 5, 1);

    assertThat(curves(ofMinutes(5), ofMinutes(5)).stepSeconds()).isEqualTo(2);
    assertThat(curves(ofMinutes(5), ofMinutes(5)).arrivalRate()).containsOnly(Optional.of(11.0));
    assertThat(curves(ofMinutes(5), ofMinutes(5)).observed()).containsOnly(1.0);
    assertThat(curves(ofHours(1), ofMinutes(5)).stepSeconds()).isEqualTo(10);
    assertThat(curves(ofHours(20), ofMinutes(5)).stepSeconds()).isEqualTo(60);
    assertThat(curves(ofDays(1), ofDays(1)).stepSeconds()).isEqualTo(300);
    assertThat(curves(ofDays(3), ofHours(1)).stepSeconds()).isEqualTo(600);
    assertThat(curves(ofDays(8), ofDays(8)).pending())
        .hasSizeBetween(190, 194)
        .containsOnly(Optional.of(500L));
    assertThat(history.curves(Subject.of("other"), Window.last(ofHours(1), now), 360)).isEmpty();
  }

  @Test
  void timeWithoutAManagerIsUnobserved() {
    run(ofHours(1), 60, 1);
    now = now.plus(ofHours(2));
    run(ofHours(1), 60, 1);
    now = now.plus(ofHours(1));

    assertThat(last(ofDays(1)).unobservedSeconds()).isEqualTo(3 * 3600);
    assertThat(last(ofDays(1)).verdict()).isEqualTo(Verdict.MISSED);
    Curves gap = curves(ofMinutes(200), ofMinutes(30));
    assertThat(gap.observed()).containsOnly(0.0);
    assertThat(gap.pending()).containsOnly(Optional.empty());
  }

  @Test
  void whatIsOlderThanItsDaysIsDeleted() {
    reopen(new Retention(2, 450));
    write(1, 2, Happening.lasting(Happening.Kind.BREACH, "q1", new Window(now, now), false, "why"));
    run(ofDays(5), 3600, 1);

    assertThat(Duration.between(last(ofDays(30)).from(), now).toHours()).isEqualTo(48);
    assertThat(history.totals("q1", Window.last(ofDays(30), now))).isEmpty();
    assertThat(
            history
                .events(
                    Optional.empty(),
                    Window.last(ofDays(30), now),
                    Set.of(Happening.Kind.BREACH),
                    9)
                .events())
        .isEmpty();
  }

  @Test
  void aFileAtItsSizeLosesDetailBeforeDays() throws IOException {
    reopen(new Retention(30, 10));
    run(ofHours(30), 600, 800);

    assertThat(Files.size(file)).isBetween(5_000_000L, 10_000_000L);
    assertThat(jobs(last(ofDays(30)))).isEqualTo(11 * 30 * 3600);
    assertThat(curves(ofHours(20), ofMinutes(5)).stepSeconds()).isGreaterThan(60);
  }

  @Test
  void aClockThatIsSetBackLosesNoCount() {
    run(ofHours(3), 60, 1);
    now = now.minus(ofHours(2));
    run(ofHours(3), 60, 1);

    assertThat(jobs(last(ofDays(1)))).isEqualTo(11 * 6 * 3600);
  }

  @Test
  void recordingGoesOnAfterAClockThatWasAYearAhead() {
    now = now.plus(ofDays(365));
    write(1, 1);
    now = START.plus(ofHours(5));
    run(ofHours(3), 60, 1);

    assertThat(jobs(last(ofDays(1)))).isEqualTo(11 * 3 * 3600);
    assertThat(last(ofDays(1)).unobservedSeconds()).isZero();
  }

  @Test
  void nothingIsWrittenWhileTheDiskIsNearlyFull() {
    freeBytes = 1_000_000;
    assertThatThrownBy(() -> write(60, 1))
        .isInstanceOf(HistoryException.class)
        .hasMessageContaining("MB free");
    freeBytes = Long.MAX_VALUE;
    write(60, 1);

    assertThat(jobs(last(ofDays(1)))).isEqualTo(11 * 60);
    assertThat(last(ofDays(1)).unobservedSeconds()).isEqualTo(60);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "cut", "pages", "table", "row", "directory"})
  void aSpoiltFileIsNamedByAReaderAndSetAsideByTheManager(String damage) throws Exception {
    run(ofMinutes(3), 60, 1);
    store.close();
    byte[] bytes = Files.readAllBytes(file);
    switch (damage) {
      case "text" -> Files.writeString(file, "not a database, and longer than a header".repeat(9));
      case "cut" -> Files.write(file, Arrays.copyOf(bytes, 6000));
      case "table" -> execute("DROP TABLE subjects");
      case "row" -> execute("UPDATE subjects SET since_ms = 1, mark = x'80'");
      case "pages" -> {
        Arrays.fill(bytes, 8192, bytes.length, (byte) 7);
        Files.write(file, bytes);
      }
      default -> {
        Files.delete(file);
        Files.createDirectories(file.resolve("inside"));
      }
    }

    assertThatThrownBy(this::report).hasMessageContaining(file + " is damaged");
    reopen(Retention.DEFAULT);
    assertThat(store.bookmark()).isEmpty();
    write(60, 1);

    assertThat(news).singleElement().asString().contains("history.db.damaged");
    assertThat(jobs(report().entries().get(0).record())).isEqualTo(11 * 60);
  }

  @Test
  void aLaterReleasesFileIsLeftAsItIs() throws Exception {
    store.close();
    execute("PRAGMA user_version = 2");
    byte[] before = Files.readAllBytes(file);
    reopen(Retention.DEFAULT);

    assertThatThrownBy(() -> write(1, 1)).hasMessageContaining("a later release");
    assertThatThrownBy(this::report).hasMessageContaining("a later release");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void aFileThatIsDeletedUnderTheManagerIsStartedAgain() throws IOException {
    write(60, 1);
    Files.delete(file);
    write(30, 1);

    assertThat(jobs(report().entries().get(0).record())).isEqualTo(11 * 30);
  }

  private Report report() {
    try (SqliteHistory reader = SqliteHistory.reading(directory)) {
      return new History(reader, () -> {}).report(Window.last(ofDays(1), now)).orElseThrow();
    }
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
      connection.createStatement().execute(sql);
    }
  }
}
