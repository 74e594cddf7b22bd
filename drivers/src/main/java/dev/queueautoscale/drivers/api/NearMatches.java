package dev.queueautoscale.drivers.api;

import dev.queueautoscale.formats.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Redis drops a key that is empty, so a wrong name or prefix looks the same as an idle queue. This
 * tells them apart.
 *
 * @param prefixes those under which the connection reads
 * @param keys gives those that it reads for a queue
 * @param found what any driver found in its store
 */
public record NearMatches(
    String driver,
    List<String> prefixes,
    Function<String, List<String>> keys,
    List<RedisScan.Found> found) {
  public static final NearMatches NONE =
      new NearMatches("", List.of(), queue -> List.of(), List.of());

  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  /** The queues that the connection could read. */
  public List<String> queues() {
    return found.stream()
        .filter(each -> each.driver().equals(driver) && prefixes.contains(each.prefix()))
        .map(RedisScan.Found::queue)
        .distinct()
        .toList();
  }

  /** Names the keys of a queue that has none of them. */
  public Optional<String> missingKeys(String queue) {
    String read =
        CONTROL
            .matcher(String.join(", ", keys.apply(queue)))
            .replaceAll(c -> "\\\\x%02x".formatted((int) c.group().charAt(0)));
    return read.isEmpty() || queues().contains(queue)
        ? Optional.empty()
        : Optional.of("no such key: " + read);
  }

  /** Says what may have been meant by a queue that is not there. */
  public Optional<String> of(String queue) {
    if (queues().contains(queue)) {
      return Optional.empty();
    }
    Optional<String> similar = Names.nearest(queue, queues());
    return found.stream()
        .filter(each -> each.anyList() ? each.queue().endsWith(queue) : each.queue().equals(queue))
        .findFirst()
        .map(this::advice)
        .or(() -> similar.map(name -> "there is a queue '" + name + "'; did you mean that?"));
  }

  /** Points to this driver's queues under another prefix, if there are none under its own. */
  public Optional<String> otherPrefix() {
    return queues().isEmpty()
        ? found.stream().filter(each -> each.driver().equals(driver)).findFirst().map(this::advice)
        : Optional.empty();
  }

  private String advice(RedisScan.Found match) {
    if (match.anyList()) {
      return "there is a list '%s'; if that is the queue, check the name, prefix and driver"
          .formatted(match.queue());
    }
    String under = match.prefix().isEmpty() ? "" : " under the prefix '" + match.prefix() + "'";
    String setDriver = match.driver().equals(driver) ? "" : "driver: " + match.driver() + " and ";
    return "there is a queue '%s'%s; to read it, set %sprefix: \"%s\""
        .formatted(match.queue(), under, setDriver, match.prefix());
  }
}
