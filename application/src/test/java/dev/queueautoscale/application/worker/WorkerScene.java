package dev.queueautoscale.application.worker;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.alert.Alerter;
import dev.queueautoscale.application.alert.InMemoryAlertLedger;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.testing.FakeWorker;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One host with one workload, named jobs, whose queue and workers a test sets as it likes. */
final class WorkerScene {
  static final Conduct MARKING =
      new Conduct(
          StopPlan.TERM.to("work"),
          new JobSigns(
              Optional.of(new JobSigns.Lines("^start", "^end")), Optional.empty(), false, true),
          Set.of(0));
  static final Conduct REGISTERING =
      new Conduct(
          StopPlan.TERM, new JobSigns(Optional.empty(), Optional.empty(), true, false), Set.of(0));
  static final Conduct MAY_LACK_HANDLER =
      new Conduct(StopPlan.TERM.whileIdle(), JobSigns.NONE, Set.of(0));

  final TestCluster cluster;
  final TestHost host;
  long backlog;
  long departed;
  OptionalLong inFlight = OptionalLong.empty();
  Optional<Instant> newestJobAt = Optional.empty();

  WorkerScene(Conduct conduct, int min, int max) {
    this(conduct, min, max, 1, Timeouts.NONE);
  }

  WorkerScene(Conduct conduct, int min, int max, int concurrency, Timeouts timeouts) {
    Workload plain = Workloads.queue("jobs", min, max);
    WorkerSettings workers =
        new WorkerSettings(
            min,
            max,
            concurrency,
            Duration.ZERO,
            ofSeconds(10),
            timeouts,
            Recycling.NEVER,
            false,
            false);
    cluster =
        TestCluster.singleHost(
            new Workload(
                "jobs",
                plain.kind(),
                plain.connection(),
                plain.driver(),
                plain.queues(),
                plain.settings().withWorkers(workers),
                plain.command().with(conduct)));
    cluster.source.show(
        "jobs",
        () ->
            new QueueReading(
                backlog,
                Optional.of(Age.of(ofSeconds(backlog == 0 ? 0 : 20))),
                false,
                new Counters(
                    inFlight,
                    OptionalLong.of(departed),
                    OptionalLong.empty(),
                    OptionalLong.empty()),
                Hints.NONE.withNewestJobAge(
                    newestJobAt.map(at -> Duration.between(at, cluster.clock.now())))));
    host = cluster.host("a", 100).start();
  }

  void run(int seconds) {
    cluster.run(seconds);
  }

  FakeWorker worker(long pid) {
    return host.processes.alive().stream()
        .filter(worker -> worker.pid() == pid)
        .findFirst()
        .orElseThrow();
  }

  List<Long> running() {
    return host.processes.running("jobs").stream().map(FakeWorker::pid).toList();
  }

  List<WorkerReport> reports() {
    return cluster.summary().managers().get(0).workers();
  }

  List<WorkerReport.State> states() {
    return reports().stream().map(WorkerReport::state).toList();
  }

  WorkloadSummary summary() {
    return cluster.summary().workloads().get(0);
  }

  List<Trouble.Kind> troubles() {
    return summary().workerTroubles().stream().map(Trouble::kind).toList();
  }

  void storeSays(WorkerStatus... statuses) {
    cluster.source.workerStatuses = List.of(statuses);
  }

  static WorkerStatus status(long pid, boolean busy) {
    return new WorkerStatus("a", pid, Optional.empty(), busy, WorkerStatus.Role.UNKNOWN);
  }

  void order(UnaryOperator<Controls> change) {
    cluster.store.controls().update((controls, now) -> change.apply(controls));
  }

  /** Has so many workers run for a while, and then leaves their number to the load. */
  void startWith(int workers) {
    order(
        controls ->
            controls.pinning(
                "jobs", new Pin(workers, false, cluster.clock.now().plusSeconds(999))));
    run(5);
    order(Controls::resumingAll);
  }

  /** As they stand for a new receiver. */
  List<Alert.Kind> alerts() {
    List<Alert> alerts = new ArrayList<>();
    new Alerter("a", new ClusterApi(host.link), new InMemoryAlertLedger(cluster.clock))
        .look(cluster.clock.now(), ofMinutes(5), alerts::add);
    return alerts.stream().map(Alert::kind).toList();
  }
}
