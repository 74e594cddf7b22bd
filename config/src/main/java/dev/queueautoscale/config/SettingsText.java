package dev.queueautoscale.config;

import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.settings.ScalingSettings;
import dev.queueautoscale.domain.settings.SlaSettings;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Resolved settings, under the keys that set them. */
public final class SettingsText {
  private SettingsText() {}

  public static List<String> of(WorkloadSettings settings) {
    SlaSettings sla = settings.sla();
    WorkerSettings workers = settings.workers();
    SpawnSettings spawn = settings.spawn();
    ForecastSettings forecast = settings.forecast();
    Stream<String> always =
        Stream.of(
            "strategy: " + Names.of(settings.strategy()),
            "sla: {target_seconds: %s, percentile: %s, window_seconds: %s, min_samples: %s}"
                .formatted(
                    seconds(sla.target()),
                    sla.percentile(),
                    seconds(sla.window()),
                    sla.minSamples()),
            "workers: {min: %s, max: %s, concurrency: %s, sleep_seconds: %s, linger_seconds: %s, shutdown_timeout_seconds: %s%s%s}%s"
                .formatted(
                    workers.min(),
                    workers.max(),
                    workers.concurrency(),
                    seconds(workers.sleep()),
                    seconds(workers.linger()),
                    seconds(workers.shutdownTimeout()),
                    optional("max_memory_mb", workers.recycling().maxMemoryMb()),
                    workers
                        .recycling()
                        .maxAge()
                        .map(age -> ", max_age_seconds: " + seconds(age))
                        .orElse(""),
                    workers.exclusive() ? "  # exclusive" : ""),
            "spawn_compensation: {enabled: %s, fallback_seconds: %s, min_samples: %s, ema_alpha: %s}"
                .formatted(
                    spawn.enabled(),
                    seconds(spawn.fallback()),
                    spawn.minSamples(),
                    Text.number(spawn.emaAlpha())),
            "forecast: {forecaster: %s, policy: %s, horizon_seconds: %s, history_seconds: %s}"
                .formatted(
                    ShortNames.of(forecast.forecaster()),
                    ShortNames.of(forecast.policy()),
                    seconds(forecast.horizon()),
                    seconds(forecast.history())));
    return Stream.concat(always, settings.schedules().stream().map(SettingsText::of)).toList();
  }

  public static String of(HostLimits limits, OptionalInt maxTotalWorkers) {
    return "limits: {max_cpu_percent: %s, max_memory_percent: %s, reserve_cpu_cores: %s%s%s}"
        .formatted(
            Text.number(limits.maxCpuPercent()),
            Text.number(limits.maxMemoryPercent()),
            Text.number(limits.reserveCpuCores()),
            optional("max_workers", limits.maxWorkers()),
            optional("max_total_workers", maxTotalWorkers));
  }

  public static String of(ScalingSettings scaling) {
    return "scaling: {min_arrival_rate_confidence: %s, cooldown_seconds: %s}"
        .formatted(Text.number(scaling.minArrivalRateConfidence()), seconds(scaling.cooldown()));
  }

  private static String of(Schedule schedule) {
    return "schedule: {days: %s, from: %s, to: %s, timezone: %s%s%s}"
        .formatted(
            schedule.days().stream().map(day -> Names.of(day).substring(0, 3)).toList(),
            schedule.from(),
            schedule.to(),
            schedule.zone(),
            optional("min", schedule.min()),
            optional("max", schedule.max()));
  }

  private static String optional(String key, OptionalInt value) {
    return value.isPresent() ? ", " + key + ": " + value.getAsInt() : "";
  }

  private static String seconds(Duration duration) {
    return Text.number(Seconds.of(duration));
  }
}
