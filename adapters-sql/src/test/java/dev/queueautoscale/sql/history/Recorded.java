package dev.queueautoscale.sql.history;

import static java.time.Duration.ofDays;

import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.HistoryRecorder;
import dev.queueautoscale.application.history.Retention;
import dev.queueautoscale.application.history.Window;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A host of a test's cluster, with the recorder that its manager would have. */
public final class Recorded implements AutoCloseable {
  public final TestHost host;
  public final List<String> problems = new ArrayList<>();
  private final TestCluster cluster;
  private final Path directory;
  private SqliteHistory store;
  private HistoryRecorder recorder;

  public Recorded(TestCluster cluster, String id, Path directory) throws IOException {
    this.cluster = cluster;
    this.host = cluster.host(id, 10);
    this.directory = Files.createDirectories(directory);
    start();
  }

  public void start() {
    host.start();
    store = SqliteHistory.writing(directory, Retention.DEFAULT, problems::add);
    recorder = new HistoryRecorder(host.id, host.link::summary, store, problems::add);
  }

  /** What the recorder has yet to write is lost. */
  public void kill() {
    host.crash();
    store.close();
  }

  public void tick() {
    if (host.managed()) {
      recorder.tick();
    }
  }

  public History history() {
    return recorder.history();
  }

  public Window ever() {
    return Window.last(ofDays(1), cluster.clock.now());
  }

  public WorkloadRecord totals(String workload) {
    return history().totals(workload, ever()).orElseThrow();
  }

  /** The newest first. */
  public List<Happening> events(Happening.Kind... kinds) {
    return history().events(Optional.empty(), ever(), Set.of(kinds), 100).events();
  }

  @Override
  public void close() {
    recorder.close();
  }
}
