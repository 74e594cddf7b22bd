package dev.queueautoscale.config;

import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import dev.queueautoscale.web.webhook.AlertFormat;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Where alerts go, and how long the same one is not repeated. Its text form holds no secret. */
public record AlertConfig(Map<AlertFormat, URI> webhooks, Duration cooldown) {
  public static final AlertConfig NONE = new AlertConfig(Map.of(), ofMinutes(5));

  static AlertConfig read(Section block) {
    Map<AlertFormat, URI> webhooks = new EnumMap<>(AlertFormat.class);
    url(block.get("webhook_url")).ifPresent(url -> webhooks.put(AlertFormat.JSON, url));
    url(block.get("slack_url")).ifPresent(url -> webhooks.put(AlertFormat.SLACK, url));
    Value cooldown = block.get("cooldown_seconds");
    if (cooldown.seconds(NONE.cooldown).isNegative()) {
      cooldown.problem("must be 0 or more");
    }
    return new AlertConfig(webhooks, cooldown.seconds(NONE.cooldown));
  }

  private static Optional<URI> url(Value value) {
    try {
      return value
          .text()
          .map(text -> HttpRequest.newBuilder(URI.create(text.strip())).build().uri());
    } catch (IllegalArgumentException e) {
      value.problem("must be an http:// or https:// URL");
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return webhooks.isEmpty()
        ? "off"
        : webhooks.entrySet().stream()
            .map(hook -> Names.of(hook.getKey()) + " to " + hook.getValue().getHost())
            .collect(joining(", "));
  }
}
