package dev.queueautoscale.drivers.api;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;

/**
 * The prefixes that a Laravel app gives its keys, which depend on its name and the age of its
 * skeleton.
 */
public final class LaravelApp {
  private final Map<String, String> variables = new HashMap<>();

  /**
   * As for Laravel itself, the {@code environment} wins over the {@code .env} file in its
   * directory.
   */
  public LaravelApp(Path directory, Map<String, String> environment) {
    Properties file = new Properties();
    try (Reader reader = Files.newBufferedReader(directory.resolve(".env"))) {
      file.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      // Many apps have none, and check shows the keys that are read.
    }
    file.stringPropertyNames()
        .forEach(
            name ->
                variables.put(
                    name.replace("\uFEFF", ""),
                    file.getProperty(name)
                        .replaceFirst("\\s+#.*", "")
                        .strip()
                        .replaceAll("^([\"'])(.*)\\1$", "$2")));
    variables.putAll(environment);
  }

  public List<String> redisPrefixes() {
    return Optional.ofNullable(variables.get("REDIS_PREFIX"))
        .map(List::of)
        .orElse(List.of(slug("_") + "_database_", slug("-") + "-database-"));
  }

  public List<String> cachePrefixes() {
    return Optional.ofNullable(variables.get("CACHE_PREFIX"))
        .map(List::of)
        .orElse(List.of(slug("_") + "_cache_", slug("-") + "-cache-"));
  }

  private String slug(String separator) {
    return StringUtils.stripAccents(variables.getOrDefault("APP_NAME", "laravel"))
        .toLowerCase(Locale.ROOT)
        .replace("@", " at ")
        .replaceAll("[^a-z0-9\\s_-]", "")
        .replaceAll("[\\s_-]+", " ")
        .strip()
        .replace(" ", separator);
  }
}
