package dev.queueautoscale.drivers.laravel;

import dev.queueautoscale.drivers.api.DriverContext;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;

/**
 * The prefixes that a Laravel app gives its keys, which depend on its name and the age of its
 * skeleton.
 */
public final class LaravelApp {
  private final Map<String, String> variables = new HashMap<>();

  /** As for Laravel itself, the environment wins over the {@code .env} file in its directory. */
  public LaravelApp(DriverContext context) {
    Properties file = new Properties();
    try (Reader reader = Files.newBufferedReader(context.directory().resolve(".env"))) {
      file.load(reader);
    } catch (IOException | IllegalArgumentException e) {
      // Many apps have none, and check shows the keys that are read.
    }
    for (String name : file.stringPropertyNames()) {
      String value = file.getProperty(name).replaceFirst("\\s+#.*", "").strip();
      variables.put(name.replace("\uFEFF", ""), value.replaceAll("^([\"'])(.*)\\1$", "$2"));
    }
    variables.putAll(context.environment());
  }

  public List<String> redisPrefixes() {
    return prefixes("REDIS_PREFIX", "database");
  }

  public List<String> cachePrefixes() {
    return prefixes("CACHE_PREFIX", "cache");
  }

  private List<String> prefixes(String variable, String word) {
    String set = variables.get(variable);
    return set != null
        ? List.of(set)
        : List.of(slug("_") + "_" + word + "_", slug("-") + "-" + word + "-");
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
