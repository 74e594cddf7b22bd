package dev.queueautoscale.drivers.laravel;

import dev.queueautoscale.drivers.api.DotEnv;
import dev.queueautoscale.drivers.api.DriverContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * The prefixes that a Laravel app gives its keys, which depend on its name and the age of its
 * skeleton.
 */
public final class LaravelApp {
  private final Map<String, String> variables;

  public LaravelApp(Path directory, Map<String, String> environment) {
    variables = DotEnv.of(directory, environment);
  }

  public LaravelApp(DriverContext context) {
    this(context.directory(), context.environment());
  }

  /** What the app's {@code env()} gives as text. It reads some words as no text at all. */
  public Optional<String> env(String name) {
    return Optional.ofNullable(variables.get(name))
        .map(
            value ->
                value.replaceFirst("(?i)^(?:(null|empty|false)|\\((null|empty|false)\\))$", ""));
  }

  public List<String> redisPrefixes() {
    return prefixes("REDIS_PREFIX", "database");
  }

  public List<String> cachePrefixes() {
    return prefixes("CACHE_PREFIX", "cache");
  }

  private List<String> prefixes(String variable, String word) {
    return env(variable)
        .map(List::of)
        .orElse(List.of(slug("_") + "_" + word + "_", slug("-") + "-" + word + "-"));
  }

  private String slug(String separator) {
    return StringUtils.stripAccents(env("APP_NAME").orElse("laravel"))
        .toLowerCase(Locale.ROOT)
        .replace("@", " at ")
        .replaceAll("[^a-z0-9\\s_-]", "")
        .replaceAll("[\\s_-]+", " ")
        .strip()
        .replace(" ", separator);
  }
}
