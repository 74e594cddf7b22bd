package dev.queueautoscale.config;

import static java.time.Duration.ofHours;

import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.Forecaster;
import dev.queueautoscale.domain.forecast.LinearRegressionForecaster;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.ScalingSettings;
import dev.queueautoscale.domain.settings.SlaSettings;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads a block of sizing settings over inherited ones, key by key at every depth. */
final class SettingsReader {
  private final Plugins plugins;

  SettingsReader(Plugins plugins) {
    this.plugins = plugins;
  }

  WorkloadSettings defaults(Section root) {
    Section block = root.block("scaling");
    WorkloadSettings base = Profile.BALANCED.settings();
    ScalingSettings scaling =
        block
            .validated(
                () ->
                    new ScalingSettings(
                        block
                            .get("min_arrival_rate_confidence")
                            .number(base.scaling().minArrivalRateConfidence()),
                        block.get("cooldown_seconds").seconds(base.scaling().cooldown())))
            .orElse(base.scaling());
    return read(root.block("sla_defaults"), base.withScaling(scaling));
  }

  WorkloadSettings read(Section section, WorkloadSettings inherited) {
    WorkloadSettings base =
        section
            .get("profile")
            .choice(Profile.class)
            .map(profile -> profile.over(inherited))
            .orElse(inherited);
    WorkloadSettings unscheduled =
        new WorkloadSettings(
            section.get("strategy").choice(Strategy.class).orElse(base.strategy()),
            sla(section.block("sla"), base.sla()),
            workers(section.block("workers"), base.workers()),
            spawn(section.block("spawn_compensation"), base.spawn()),
            forecast(section.block("forecast"), base.forecast()),
            base.scaling(),
            List.of());
    List<Schedule> schedules = SchedulesReader.read(section).orElse(inherited.schedules());
    return section.validated(() -> unscheduled.withSchedules(schedules)).orElse(unscheduled);
  }

  private static SlaSettings sla(Section block, SlaSettings base) {
    return block
        .validated(
            () ->
                new SlaSettings(
                    block.get("target_seconds").seconds(base.target()),
                    block.get("percentile").integer(base.percentile()),
                    block.get("window_seconds").seconds(base.window()),
                    block.get("min_samples").integer(base.minSamples())))
        .orElse(base);
  }

  private static WorkerSettings workers(Section block, WorkerSettings base) {
    return block
        .validated(
            () ->
                new WorkerSettings(
                    block.get("min").integer(base.min()),
                    block.get("max").integer(base.max()),
                    block.get("concurrency").integer(base.concurrency()),
                    block.get("sleep_seconds").seconds(base.sleep()),
                    block.get("linger_seconds").seconds(base.linger()),
                    block.get("shutdown_timeout_seconds").seconds(base.shutdownTimeout()),
                    recycling(block, base.recycling()),
                    base.exclusive()))
        .orElse(base);
  }

  private static Recycling recycling(Section block, Recycling base) {
    Value memory = block.get("max_memory_mb");
    Value age = block.get("max_age_seconds");
    return block
        .validated(
            () ->
                new Recycling(
                    memory.isSet() ? memory.integer() : base.maxMemoryMb(),
                    age.isSet() ? Optional.of(age.seconds(ofHours(1))) : base.maxAge()))
        .orElse(base);
  }

  private static SpawnSettings spawn(Section block, SpawnSettings base) {
    return block
        .validated(
            () ->
                new SpawnSettings(
                    block.get("enabled").flag(base.enabled()),
                    block.get("fallback_seconds").seconds(base.fallback()),
                    block.get("min_samples").integer(base.minSamples()),
                    block.get("ema_alpha").number(base.emaAlpha())))
        .orElse(base);
  }

  private ForecastSettings forecast(Section block, ForecastSettings base) {
    Forecaster forecaster = forecaster(block).orElseGet(() -> ownPlugin(base.forecaster()));
    ForecastPolicy policy = policy(block).orElseGet(() -> ownPlugin(base.policy()));
    return block
        .validated(
            () ->
                new ForecastSettings(
                    forecaster,
                    policy,
                    block.get("horizon_seconds").seconds(base.horizon()),
                    block.get("history_seconds").seconds(base.history())))
        .orElse(base);
  }

  private Optional<Forecaster> forecaster(Section block) {
    Value value = block.get("forecaster");
    return value
        .text()
        .flatMap(
            name ->
                name.strip().replace('_', '-').equalsIgnoreCase(ShortNames.LINEAR_REGRESSION)
                    ? Optional.of(new LinearRegressionForecaster())
                    : plugin(
                        block,
                        value,
                        name,
                        ShortNames.LINEAR_REGRESSION,
                        ForecastSettings::forecasterType));
  }

  private Optional<ForecastPolicy> policy(Section block) {
    Value value = block.get("policy");
    return value
        .text()
        .flatMap(
            name ->
                Names.parse(StandardPolicy.class, name)
                    .map(ForecastPolicy.class::cast)
                    .or(
                        () ->
                            plugin(
                                block,
                                value,
                                name,
                                String.join(", ", Names.all(StandardPolicy.class)),
                                ForecastSettings::policyType)));
  }

  private <T> Optional<T> plugin(
      Section block,
      Value value,
      String name,
      String builtIn,
      Function<Class<?>, Class<? extends T>> contract) {
    try {
      Optional<Class<?>> found = plugins.find(name.strip());
      if (found.isEmpty()) {
        value.problem(
            "names '"
                + value.asWritten()
                + "', which is unknown; use "
                + builtIn
                + ", or the full name of a class in a jar in plugins_dir");
      }
      return found.flatMap(type -> block.validated(() -> plugins.build(contract.apply(type))));
    } catch (PluginException e) {
      value.problem(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  /** For one of the queues that a pattern matches. */
  WorkloadSettings ownCopy(WorkloadSettings shared) {
    ForecastSettings forecast = shared.forecast();
    return shared.withForecast(
        new ForecastSettings(
            ownPlugin(forecast.forecaster()),
            ownPlugin(forecast.policy()),
            forecast.horizon(),
            forecast.history()));
  }

  /** A plugin may keep state, which one workload must not inherit from another. */
  @SuppressWarnings("unchecked")
  private <T> T ownPlugin(T inherited) {
    boolean builtIn =
        inherited instanceof StandardPolicy || inherited instanceof LinearRegressionForecaster;
    return builtIn ? inherited : plugins.build((Class<T>) inherited.getClass());
  }
}
