package dev.queueautoscale.config.check;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.config.ConnectionConfig;
import dev.queueautoscale.drivers.celery.CeleryLayout;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.survey.Survey;
import java.util.List;
import java.util.Optional;

/**
 * Redis drops a key that is empty, so a wrong name or prefix looks the same as an idle queue. This
 * tells them apart.
 */
final class NearMatches {
  private final Optional<ConnectionConfig.Redis> redis;
  private final List<Survey.Sign> signs;

  NearMatches(ConnectionConfig connection, boolean unreachable) {
    this.redis =
        connection instanceof ConnectionConfig.Redis own ? Optional.of(own) : Optional.empty();
    this.signs = redis.filter(any -> !unreachable).map(NearMatches::survey).orElse(List.of());
  }

  /** The queues that the connection could read. */
  List<String> queues() {
    return signs.stream().filter(this::readable).map(Survey.Sign::queue).distinct().toList();
  }

  Optional<String> absence(String queue) {
    return redis
        .filter(any -> !queues().contains(queue))
        .map(
            own ->
                "no such key: "
                    + own.layout().keys(queue).stream()
                        .map(key -> key.replace(CeleryLayout.USUAL_SEPARATOR, "\\x06\\x16"))
                        .collect(joining(", ")));
  }

  Optional<String> of(String queue) {
    if (queues().contains(queue)) {
      return Optional.empty();
    }
    return signs.stream()
        .filter(
            sign ->
                sign.queue().equals(queue)
                    || (sign.kind() == Survey.Kind.REDIS_LIST && sign.queue().endsWith(queue)))
        .findFirst()
        .map(this::advice)
        .or(
            () ->
                Names.nearest(queue, queues())
                    .map(name -> "there is a queue '" + name + "'; did you mean that?"));
  }

  Optional<String> otherPrefixes() {
    return queues().isEmpty()
        ? signs.stream().filter(this::ofThisDriver).findFirst().map(this::advice)
        : Optional.empty();
  }

  private String advice(Survey.Sign sign) {
    if (sign.kind() == Survey.Kind.REDIS_LIST) {
      return "there is a list '"
          + sign.queue()
          + "'; if that is the queue, check the name, prefix and driver";
    }
    return "there is a queue '"
        + sign.queue()
        + "'"
        + (sign.prefix().isEmpty() ? "" : " under the prefix '" + sign.prefix() + "'")
        + "; to read it, set "
        + (ofThisDriver(sign) ? "" : "driver: " + Names.of(sign.kind()) + " and ")
        + "prefix: \""
        + sign.prefix()
        + "\"";
  }

  private boolean readable(Survey.Sign sign) {
    return ofThisDriver(sign) && redis.orElseThrow().prefixes().contains(sign.prefix());
  }

  private boolean ofThisDriver(Survey.Sign sign) {
    return sign.kind().name().equals(redis.orElseThrow().driver().name());
  }

  private static List<Survey.Sign> survey(ConnectionConfig.Redis redis) {
    try {
      return Survey.of(redis.endpoint());
    } catch (RedisFailure e) {
      // This user may not scan, which only discovery needs.
      return List.of();
    }
  }
}
