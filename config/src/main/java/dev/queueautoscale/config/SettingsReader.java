package dev.queueautoscale.config;

import static dev.queueautoscale.keys.Key.integer;
import static dev.queueautoscale.keys.Key.number;
import static dev.queueautoscale.keys.Key.seconds;

import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.ScalingSettings;
import dev.queueautoscale.domain.settings.SlaSettings;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Setting;
import java.time.Duration;
import java.util.List;

/**
 * Declares the keys of a workload's settings, and reads them over inherited ones, key by key at
 * every depth. Reading an empty block over some settings lists them, for printing and hashing.
 */
public final class SettingsReader {
  static final Key<Section> WORKERS = Key.block("workers", "The pool, and how its workers work.");
  static final Key<Integer> MIN = integer(WorkerSettings.MIN, "The fewest workers.");
  static final Key<Integer> CONCURRENCY =
      integer(WorkerSettings.CONCURRENCY, "Jobs that one worker runs at once.");
  static final Key<Duration> SLEEP =
      seconds(WorkerSettings.SLEEP, "How long an idle worker sleeps between polls.");

  private static final Key<Profile> PROFILE =
      Key.choice("profile", Profile.class, "Ready-made settings, which other keys override.");
  private static final Key<Strategy> STRATEGY =
      Key.choice("strategy", Strategy.class, "The rule that sizes the pool.");
  private static final Key<Section> SLA = Key.block("sla", "How soon jobs must be picked up.");
  private static final Key<Section> SPAWN =
      Key.block("spawn_compensation", "How a worker's boot time is estimated.");
  private static final Key<Section> FORECAST = Key.block("forecast", "How arrivals are forecast.");

  private final ForecastReader forecasts;

  SettingsReader(Plugins plugins) {
    this.forecasts = new ForecastReader(plugins);
  }

  /** A workload's own settings under their keys, schedules aside. */
  public static List<Setting> settingsOf(WorkloadSettings settings, Plugins plugins) {
    return Section.settingsOf(blank -> new SettingsReader(plugins).read(blank, settings));
  }

  public static List<Setting> settingsOf(ScalingSettings scaling) {
    return Section.settingsOf(root -> scaling(root.block(Keys.SCALING), scaling));
  }

  WorkloadSettings defaults(Section root) {
    WorkloadSettings base = Profile.BALANCED.settings();
    ScalingSettings scaling = root.get(Keys.SCALING, base.scaling(), SettingsReader::scaling);
    return read(root.block(Keys.SLA_DEFAULTS), base.withScaling(scaling));
  }

  WorkloadSettings read(Section in, WorkloadSettings inherited) {
    WorkloadSettings base = in.find(PROFILE).map(named -> named.over(inherited)).orElse(inherited);
    WorkloadSettings unscheduled =
        new WorkloadSettings(
            in.get(STRATEGY, base.strategy()),
            in.get(SLA, base.sla(), SettingsReader::sla),
            in.get(WORKERS, base.workers(), SettingsReader::workers),
            in.get(SPAWN, base.spawn(), SettingsReader::spawn),
            in.get(FORECAST, base.forecast(), forecasts::read),
            base.scaling(),
            SharingReader.read(in, base.sharing()),
            List.of());
    List<Schedule> schedules = SchedulesReader.read(in).orElse(inherited.schedules());
    return in.validated(() -> unscheduled.withSchedules(schedules)).orElse(unscheduled);
  }

  /** A plugin may keep state, which one workload must not share with another. */
  WorkloadSettings ownCopy(WorkloadSettings shared) {
    return shared.withForecast(forecasts.ownCopy(shared.forecast()));
  }

  private static ScalingSettings scaling(Section in, ScalingSettings base) {
    return new ScalingSettings(
        in.get(
            number(ScalingSettings.MIN_CONFIDENCE, "Below it, the processing rate is used."),
            base.minArrivalRateConfidence()),
        in.get(seconds(ScalingSettings.COOLDOWN, "The wait before a reversal."), base.cooldown()));
  }

  private static SlaSettings sla(Section in, SlaSettings base) {
    return new SlaSettings(
        in.get(seconds(SlaSettings.TARGET, "The longest that a job should wait."), base.target()),
        in.get(integer(SlaSettings.PERCENTILE, "The share that must meet it."), base.percentile()),
        in.get(seconds(SlaSettings.WINDOW, "How far back measured waits count."), base.window()),
        in.get(integer(SlaSettings.MIN_SAMPLES, "Waits needed to count them."), base.minSamples()));
  }

  private static WorkerSettings workers(Section in, WorkerSettings base) {
    return new WorkerSettings(
        in.get(MIN, base.min()),
        in.get(
            integer(WorkerSettings.MAX, "The most in the cluster, draining or not."), base.max()),
        in.get(CONCURRENCY, base.concurrency()),
        in.get(SLEEP, base.sleep()),
        in.get(seconds(WorkerSettings.LINGER, "How long the last worker is kept."), base.linger()),
        in.validated(() -> timeouts(in, base.timeouts())).orElse(base.timeouts()),
        in.validated(() -> recycling(in, base.recycling())).orElse(base.recycling()),
        in.get(
            Key.flag("find_limit", "Whether to stop where more workers finish no more jobs."),
            base.findLimit()),
        base.exclusive());
  }

  private static Timeouts timeouts(Section in, Timeouts base) {
    return new Timeouts(
        in.find(
            seconds(Timeouts.SHUTDOWN, "When a stopping worker is killed. Default: never."),
            base.shutdown()),
        in.find(
            seconds(Timeouts.JOB, "When a job that is seen to run is killed. Default: never."),
            base.job()));
  }

  private static Recycling recycling(Section in, Recycling base) {
    return new Recycling(
        in.find(integer(Recycling.MAX_MEMORY, "A larger worker is replaced."), base.maxMemoryMb()),
        in.find(seconds(Recycling.MAX_AGE, "An older worker is replaced."), base.maxAge()));
  }

  private static SpawnSettings spawn(Section in, SpawnSettings base) {
    return new SpawnSettings(
        in.get(Key.flag("enabled", "Whether sizing allows for boot time."), base.enabled()),
        in.get(seconds(SpawnSettings.FALLBACK, "The time until it is measured."), base.fallback()),
        in.get(integer(SpawnSettings.MIN_SAMPLES, "Boots to measure first."), base.minSamples()),
        in.get(number(SpawnSettings.EMA_ALPHA, "The weight of the latest boot."), base.emaAlpha()));
  }
}
