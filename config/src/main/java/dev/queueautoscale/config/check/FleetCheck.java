package dev.queueautoscale.config.check;

import dev.queueautoscale.application.platform.FleetState;
import dev.queueautoscale.application.platform.Platform;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.remote.AssumedFollower;
import dev.queueautoscale.config.WorkloadConfig;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.SharingSettings;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Reads a workload's remote fleet, and says what would keep it from being scaled. */
record FleetCheck(WorkloadConfig workload, RemoteFleet fleet, CheckReport report) {
  private static final String INDENT = "      ";

  void run() {
    report.line(
        "    fleet: "
            + fleet.title()
            + (fleet.advised() && fleet.platform().isPresent() ? ", only advised" : ""));
    warnOfIdleKeys();
    if (fleet.platform().isEmpty()) {
      if (workload.settings().sla().target().compareTo(AssumedFollower.LAG) <= 0) {
        report.warning(
            INDENT,
            "its SLA is no longer than that delay, so jobs that need a further worker will be late; raise sla.target_seconds, or count the workers with get");
      }
      return;
    }
    Platform platform = fleet.platform().get();
    try {
      if (!fleet.advised()) {
        platform.refusals(workload.isPattern() ? "" : fleet.name()).forEach(this::show);
      }
      if (workload.isPattern()) {
        return;
      }
      Optional.ofNullable(platform.read(Set.of(fleet.name())).get(fleet.name()))
          .ifPresentOrElse(this::show, () -> report.failure(INDENT, "there is none of that name"));
    } catch (PlatformException e) {
      report.failure(INDENT, String.valueOf(e.getMessage()));
    }
  }

  private void show(Platform.Refusal refusal) {
    if (refusal.needed()) {
      report.failure(INDENT, refusal.text());
    } else {
      report.warning(INDENT, refusal.text());
    }
  }

  private void show(FleetState state) {
    String grace = state.grace().or(fleet::grace).map(Seconds::text).orElse("unknown");
    String own =
        fleet
            .workerGrace()
            .map(limit -> ", and the worker's own " + Seconds.text(limit))
            .orElse("");
    report.line(
        INDENT
            + Figures.count(state.size(), "worker")
            + ", "
            + state.draining()
            + " draining; its grace is "
            + grace
            + own);
    state.obstacle().ifPresent(trouble -> report.warning(INDENT, trouble.text()));
    Duration allowance = fleet.allowance(state);
    Optional<Duration> longest = workload.settings().workers().timeouts().job();
    if (!fleet.advised() && allowance.compareTo(longest.orElse(RemoteFleet.LONG_JOB)) < 0) {
      report.warning(
          INDENT,
          "a stop %s, so the fleet shrinks only while its workers seem idle or its jobs short; %s"
              .formatted(fleet.cut(state), fleet.remedy(state)));
    }
  }

  private void warnOfIdleKeys() {
    WorkloadSettings settings = workload.settings();
    WorkerSettings workers = settings.workers();
    if (workers.exclusive()) {
      report.warning(
          INDENT,
          "exclusive only keeps a fleet's size at 1; its platform may still overlap two workers");
    }
    if (!settings.sharing().equals(SharingSettings.DEFAULT)
        || !workers.recycling().equals(Recycling.NEVER)
        || workers.timeouts().shutdown().isPresent()) {
      report.warning(
          INDENT,
          "priority, requires, max_per_host, max_memory_mb, max_age_seconds and shutdown_timeout_seconds do nothing for a fleet");
    }
  }
}
