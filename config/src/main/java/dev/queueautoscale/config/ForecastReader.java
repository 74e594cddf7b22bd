package dev.queueautoscale.config;

import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.Forecaster;
import dev.queueautoscale.domain.forecast.LinearRegressionForecaster;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.time.Duration;
import java.util.Optional;

/** Reads a {@code forecast} block, whose forecaster and policy may be plugins. */
record ForecastReader(Plugins plugins) {
  private static final String REGRESSION = "linear-regression";
  private static final String POLICIES = String.join(", ", Names.all(StandardPolicy.class));
  private static final Key<String> FORECASTER =
      Key.text("forecaster", REGRESSION + ", or a plugin's class.");
  private static final Key<String> POLICY =
      Key.text("policy", "How far it is trusted: " + POLICIES + ", or a plugin's class.");
  private static final Key<Duration> HORIZON =
      Key.seconds(ForecastSettings.HORIZON, "How far ahead to forecast.");
  private static final Key<Duration> HISTORY =
      Key.seconds(ForecastSettings.HISTORY, "How far back to look; at least the horizon.");

  ForecastSettings read(Section in, ForecastSettings base) {
    Forecaster forecaster = base.forecaster();
    String name = in.get(FORECASTER, nameOf(forecaster));
    if (Names.normalized(name).equals(REGRESSION)) {
      forecaster = new LinearRegressionForecaster();
    } else if (in.has(FORECASTER)) {
      forecaster = plugin(in.value(FORECASTER), Forecaster.class, REGRESSION).orElse(forecaster);
    }
    ForecastPolicy policy = base.policy();
    Optional<StandardPolicy> standard =
        Names.parse(StandardPolicy.class, in.get(POLICY, nameOf(policy)));
    if (standard.isPresent()) {
      policy = standard.get();
    } else if (in.has(POLICY)) {
      policy = plugin(in.value(POLICY), ForecastPolicy.class, POLICIES).orElse(policy);
    }
    return new ForecastSettings(
        forecaster, policy, in.get(HORIZON, base.horizon()), in.get(HISTORY, base.history()));
  }

  /** With new instances of any plugins. */
  ForecastSettings ownCopy(ForecastSettings shared) {
    Forecaster forecaster = shared.forecaster();
    ForecastPolicy policy = shared.policy();
    return new ForecastSettings(
        forecaster instanceof LinearRegressionForecaster
            ? forecaster
            : plugins.guarded(Forecaster.class, Plugins.classOf(forecaster)),
        policy instanceof StandardPolicy
            ? policy
            : plugins.guarded(ForecastPolicy.class, Plugins.classOf(policy)),
        shared.horizon(),
        shared.history());
  }

  private <T> Optional<T> plugin(Value value, Class<T> contract, String builtIn) {
    try {
      Optional<Class<?>> type = plugins.find(value.peek());
      if (type.isEmpty()) {
        value.problem(
            "names '%s', which is unknown; use %s, or the full name of a class in a jar in plugins_dir"
                .formatted(value.asWritten(), builtIn));
      } else if (!contract.isAssignableFrom(type.get())) {
        value.problem(
            "names " + type.get().getName() + ", which must implement " + contract.getName());
      } else {
        return Optional.of(plugins.guarded(contract, type.get()));
      }
    } catch (PluginException e) {
      value.problem(e.fault());
    }
    return Optional.empty();
  }

  private static String nameOf(Object part) {
    if (part instanceof StandardPolicy standard) {
      return Names.of(standard);
    }
    return part instanceof LinearRegressionForecaster
        ? REGRESSION
        : Plugins.classOf(part).getName();
  }
}
