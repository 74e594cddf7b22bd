package dev.queueautoscale.application.testing;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.SharingSettings;
import dev.queueautoscale.domain.settings.SlaSettings;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** Workloads for tests. */
public final class Workloads {
  private Workloads() {}

  public static Workload queue(String name, int min, int max) {
    return with(
        name,
        new WorkerSettings(
            min,
            max,
            1,
            Duration.ZERO,
            WorkerSettings.DEFAULT.linger(),
            Timeouts.NONE,
            Recycling.NEVER,
            true,
            false));
  }

  public static Workload queue(String name, int min, int max, int slaSeconds) {
    SlaSettings sla = new SlaSettings(ofSeconds(slaSeconds), 95, ofSeconds(300), 20);
    return changed(queue(name, min, max), settings -> settings.withSla(sla));
  }

  public static Workload group(String name, String... queues) {
    Workload base = queue(name, 0, 4);
    return new Workload(
        name,
        Workload.Kind.GROUP,
        "main",
        "fake",
        List.of(queues),
        base.settings(),
        base.command());
  }

  public static Workload sharing(
      Workload base, int priority, List<String> requires, int maxPerHost) {
    SharingSettings sharing = new SharingSettings(priority, requires, OptionalInt.of(maxPerHost));
    return changed(base, settings -> settings.withSharing(sharing));
  }

  public static Workload changed(Workload base, UnaryOperator<WorkloadSettings> change) {
    return new Workload(
        base.name(),
        base.kind(),
        base.connection(),
        base.driver(),
        base.queues(),
        change.apply(base.settings()),
        base.command());
  }

  public static Workload exclusive(String name) {
    return with(name, Profile.EXCLUSIVE.settings().workers());
  }

  public static Workload with(String name, WorkerSettings workers) {
    WorkloadSettings settings = Profile.BALANCED.settings().withWorkers(workers);
    return new Workload(
        name,
        Workload.Kind.QUEUE,
        "main",
        "fake",
        List.of(name),
        settings,
        new WorkerCommand(List.of("worker"), Path.of("/"), Map.of()));
  }

  public static Workload running(WorkerCommand command) {
    return new Workload(
        "jobs",
        Workload.Kind.QUEUE,
        "main",
        "fake",
        List.of("jobs"),
        Profile.BALANCED.settings(),
        command);
  }
}
