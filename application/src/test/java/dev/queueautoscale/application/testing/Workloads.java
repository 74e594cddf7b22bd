package dev.queueautoscale.application.testing;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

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
