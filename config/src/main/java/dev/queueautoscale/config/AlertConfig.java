package dev.queueautoscale.config;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.web.webhook.AlertFormat;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;

/** Where alerts go, and how long the same one is not repeated. Its text form holds no secret. */
public record AlertConfig(Map<AlertFormat, URI> webhooks, Duration cooldown) {
  public static final AlertConfig NONE = new AlertConfig(Map.of(), ofMinutes(5));

  static AlertConfig read(Section block) {
    Map<AlertFormat, URI> webhooks = new EnumMap<>(AlertFormat.class);
    block
        .find(Key.secret("webhook_url", "Gets each alert as JSON.").map(AlertConfig::url))
        .ifPresent(url -> webhooks.put(AlertFormat.JSON, url));
    block
        .find(Key.secret("slack_url", "A Slack incoming webhook.").map(AlertConfig::url))
        .ifPresent(url -> webhooks.put(AlertFormat.SLACK, url));
    Key<Duration> cooldown =
        Key.seconds(Bounds.atLeast("cooldown_seconds", 0), "How long an alert is not repeated.");
    return new AlertConfig(webhooks, block.get(cooldown, NONE.cooldown));
  }

  private static URI url(String text) {
    try {
      return HttpRequest.newBuilder(URI.create(text.strip())).build().uri();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("must be an http:// or https:// URL");
    }
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ").setEmptyValue("off");
    webhooks.forEach((format, url) -> text.add(Names.of(format) + " to " + url.getHost()));
    return text.toString();
  }
}
