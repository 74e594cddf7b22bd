package dev.queueautoscale.bootstrap.demo;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.ControlLoop.Intent;
import dev.queueautoscale.application.manager.ManualWiring;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.bootstrap.daemon.HttpEndpoints;
import dev.queueautoscale.bootstrap.daemon.Recording;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.bootstrap.wiring.OwnCommand;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConfigLoader;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.json.PublicJson;
import dev.queueautoscale.host.portable.ChildLauncher;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.sql.history.SqliteHistory;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** The real manager on an SQLite queue, with nothing that only Linux has. */
public record Demo(Path directory, Duration length, PrintWriter out, ConsoleLog log) {
  private static final Duration SLA = ofSeconds(10);
  private static final String CONFIG =
      """
      app: demo
      state_dir: .
      connections:
        main:
          driver: sql
          url: sqlite:jobs.db
          query: >
            SELECT total(reserved_at IS NULL) AS backlog,
              unixepoch('subsec') - min(available_at) FILTER (WHERE reserved_at IS NULL) AS oldest_age_seconds,
              count(reserved_at) - count(completed_at) AS in_flight,
              count(completed_at) AS completed_total
            FROM jobs
          command: %s
      queues:
        jobs:
          sla: {target_seconds: %s}
          workers: {min: 0, max: 12}
      """;

  public void run(BooleanSupplier interrupted) throws IOException, SQLException {
    Clock clock = new SystemClock();
    String command =
        PublicJson.line(OwnCommand.running(DemoWorker.class.getName(), directory.toString()));
    Path file = directory.resolve("queue-autoscale.yaml");
    Files.writeString(file, CONFIG.formatted(command, SLA.toSeconds()));
    Config config = new ConfigLoader(file, Map.of()).whole();
    config.home().prepare();
    try (DemoQueue jobs = new DemoQueue(directory);
        Closeables resources = new Closeables()) {
      jobs.create();
      out.printf(
          "Jobs of about half a second arrive for %s. Each should be picked up within %s.%n",
          Seconds.text(length), Seconds.text(SLA));
      DemoLoad load = new DemoLoad(jobs, length, clock);
      DemoScreen screen = new DemoScreen(out, load);
      QueueSource source = resources.add(requireNonNull(config.connections().get("main")).open());
      ManualWiring.Standalone demo =
          ManualWiring.standalone(
              ManagerConfig.alone("demo", config.catalog().configured(), Map.of("main", source)),
              new ChildLauncher(directory, clock),
              clock,
              Runnable::run,
              event -> show(event, screen));
      ControlLoop loop = new ControlLoop(demo.manager(), clock);
      History history =
          Recording.start("demo", demo.api(), SqliteHistory.inMemory(directory), log, resources);
      screen.pointTo(HttpEndpoints.serveDashboard(demo.api(), history, resources));

      CompletableFuture<Void> producer =
          CompletableFuture.runAsync(
              () -> load.produce(interrupted),
              task -> DaemonThreads.named("load").newThread(task).start());
      loop.run(
          () -> {
            screen.charge(ProcessHandle.current().children().count());
            boolean over = screen.overAndIdle() || producer.isCompletedExceptionally();
            return over || interrupted.getAsBoolean() ? Intent.DRAIN : Intent.RUN;
          });
      producer.join();
      screen.conclude(jobs.totals(SLA), SLA);
    }
  }

  private void show(Event event, DemoScreen screen) {
    if (event instanceof Event.ScalingDecisionMade made) {
      screen.show(made.observation(), made.decision());
    } else if (event instanceof Event.WorkerOutput
        || event instanceof Event.WorkerLaunchFailed
        || event instanceof Event.SourceLost) {
      log.accept(event);
    }
  }
}
