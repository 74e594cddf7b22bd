package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.Conduct;
import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the config says of one pool. */
final class PoolConfig {
  private static final Duration SHORTEST_BOOT = ofSeconds(3);

  private final String name;
  private final String host;
  private final Optional<Workload> workload;
  private final Secrets secrets;
  private final Conduct conduct;
  private final Duration boot;
  private final Optional<Pattern> jobStart;
  private final Optional<Pattern> jobEnd;
  private final Optional<Pattern> busyTitle;

  /**
   * The {@code workload} is absent for the workers of one that is no longer configured, which only
   * drain.
   */
  PoolConfig(String name, String host, Optional<Workload> workload, Secrets secrets) {
    this.name = name;
    this.host = host;
    this.workload = workload;
    this.secrets = secrets;
    this.conduct = workload.map(each -> each.command().conduct()).orElse(Conduct.PLAIN);
    Duration told = workload.map(each -> each.settings().spawn().fallback()).orElse(Duration.ZERO);
    this.boot = Collections.max(List.of(SHORTEST_BOOT, told.multipliedBy(3).dividedBy(2)));
    this.jobStart = conduct.signs().lines().map(lines -> Pattern.compile(lines.start()));
    this.jobEnd = conduct.signs().lines().map(lines -> Pattern.compile(lines.end()));
    this.busyTitle = conduct.signs().busyTitle().map(Pattern::compile);
  }

  String name() {
    return name;
  }

  String host() {
    return host;
  }

  Optional<Workload> workload() {
    return workload;
  }

  Secrets secrets() {
    return secrets;
  }

  /** After this long, a worker is taken to be ready. */
  Duration boot() {
    return boot;
  }

  Optional<WorkerSettings> workers() {
    return workload.map(each -> each.settings().workers());
  }

  Duration sleep() {
    return workers().map(WorkerSettings::sleep).orElse(Duration.ZERO);
  }

  StopPlan stopPlan() {
    return conduct.stopPlan();
  }

  JobSigns signs() {
    return conduct.signs();
  }

  boolean exitsByDesign(int code) {
    return conduct.plannedExitCodes().contains(code);
  }

  void readJobLines(List<String> output, JobLines lines, Instant now) {
    jobStart.ifPresent(start -> lines.read(output, start, jobEnd.orElseThrow(), now));
  }

  /** Without a config to say otherwise, any title may mean a job. */
  boolean isBusyTitle(String title) {
    return busyTitle.map(busy -> busy.matcher(title).lookingAt()).orElse(true);
  }

  /** For output that leaves the host, in which no value of the workload's env may show. */
  Secrets secretsAndEnvironment() {
    return workload.map(each -> secrets.and(each.command().environment().values())).orElse(secrets);
  }
}
