package dev.queueautoscale.drivers.laravel;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.drivers.api.WorkerApp;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code queue:work} would make of an app's files and variables.
 *
 * @param store the {@code driver} of its connection in config/queue.php
 */
public record LaravelWorker(WorkerApp app, String store) {
  private static final Pattern CONNECTION =
      Pattern.compile(
          "(?:queue|horizon):work(?: +(?:--(?:queue|name|sleep|tries|timeout|memory|backoff|delay|rest|max-\\w+|env) [^ ]+|-[^ ]+))*+(?: +[\"']?(?<name>[\\w.-]+))?");
  private static final Pattern COMMENT = Pattern.compile("(?m)^\\h*(?://|#|/?\\*|\\|).*");
  private static final String VALUE =
      "\\s*=>\\s*(?:\\(int\\)\\s*)?(?:env\\(\\s*['\"](?<variable>\\w+)['\"]\\s*,?\\s*)?['\"]?(?<text>[\\w.{}:-]*)['\"]?\\s*\\)?\\s*(?:[,\\]]|$)";

  /** The name of its connection in config/queue.php. Absent where a wrapper hides it. */
  public Optional<String> connection() {
    Matcher command = CONNECTION.matcher(String.join(" ", app.flags().words()));
    if (!command.find()) {
      return Optional.empty();
    }
    return Optional.ofNullable(command.group("name"))
        .or(() -> value(config(), "default"))
        .or(() -> variables().env("QUEUE_CONNECTION"));
  }

  /** How long a job may run before another worker takes it too, where the app's config says. */
  public Optional<Duration> retryAfter() {
    String usualVariable =
        store.equals("redis") ? "REDIS_QUEUE_RETRY_AFTER" : "DB_QUEUE_RETRY_AFTER";
    Optional<String> block = block(connection().orElse(store));
    Optional<String> seconds =
        block.isPresent() ? value(block.get(), "retry_after") : variables().env(usualVariable);
    return seconds
        .filter(text -> text.matches("[1-9]\\d{0,8}"))
        .map(text -> ofSeconds(Long.parseLong(text)));
  }

  /** The one that it serves without {@code --queue}, where the app's config says. */
  Optional<String> defaultQueue() {
    return connection().flatMap(this::block).flatMap(block -> value(block, "queue"));
  }

  private Optional<String> block(String connection) {
    Matcher block =
        Pattern.compile("['\"]" + Pattern.quote(connection) + "['\"]\\s*=>\\s*\\[([^\\]]*)")
            .matcher(config());
    return block.find() ? Optional.of(block.group(1)) : Optional.empty();
  }

  /** Whether it takes no job in maintenance mode. */
  public boolean heedsMaintenance() {
    return !app.flags().has("--force");
  }

  /** The file that {@code artisan down} makes. */
  public Path downFile() {
    Path root =
        app.flags().words().stream()
            .filter(word -> word.matches("[ -~]+/artisan"))
            .findFirst()
            .map(word -> app.directory().resolve(word).resolveSibling("."))
            .orElse(app.directory());
    return root.resolve("storage/framework/down");
  }

  private String config() {
    return COMMENT
        .matcher(WorkerApp.text(app.directory().resolve("config/queue.php")).orElse(""))
        .replaceAll("");
  }

  /** Of a key that is set to a literal, or to {@code env()} with one as its default. */
  private Optional<String> value(String php, String key) {
    Matcher entry = Pattern.compile("['\"]" + key + "['\"]" + VALUE).matcher(php);
    if (!entry.find()) {
      return Optional.empty();
    }
    return Optional.ofNullable(entry.group("variable"))
        .flatMap(variables()::env)
        .or(() -> Optional.of(entry.group("text")))
        .filter(text -> !text.isEmpty());
  }

  private LaravelApp variables() {
    return new LaravelApp(app.directory(), app.environment());
  }
}
