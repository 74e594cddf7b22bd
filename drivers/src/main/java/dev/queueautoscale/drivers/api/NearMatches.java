package dev.queueautoscale.drivers.api;

import dev.queueautoscale.formats.text.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Redis drops a key that is empty, so a wrong name or prefix looks the same as an idle queue. This
 * tells them apart.
 *
 * @param prefixes those under which the connection reads
 * @param keys gives those that it reads for a queue
 * @param found what any driver found in its store
 * @param driversWithPrefix those that have a key of that name
 */
public record NearMatches(
    String driver,
    List<String> prefixes,
    Function<String, List<String>> keys,
    List<RedisScan.Found> found,
    Set<String> driversWithPrefix) {
  /** How much of a large store is looked through. */
  public enum Effort {
    BRIEF,
    THOROUGH
  }

  public static final NearMatches NONE =
      new NearMatches("", List.of(), queue -> List.of(), List.of(), Set.of());

  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  /** For a store that can list its queues, and holds no other driver's. */
  public static NearMatches among(String driver, Collection<String> queues) {
    List<RedisScan.Found> found =
        queues.stream()
            .sorted()
            .map(queue -> new RedisScan.Found(driver, "", queue, false))
            .toList();
    return new NearMatches(driver, List.of(""), queue -> List.of(), found, Set.of());
  }

  /** The queues that the connection could read. */
  public List<String> queues() {
    return found.stream().filter(this::isReadable).map(RedisScan.Found::queue).distinct().toList();
  }

  /** Without the queues that are {@code taken} by another connection, or their lists. */
  public NearMatches without(Predicate<RedisScan.Found> taken) {
    Set<RedisScan.Found> others = found.stream().filter(taken).collect(Collectors.toSet());
    Set<String> names = others.stream().map(RedisScan.Found::queue).collect(Collectors.toSet());
    Predicate<RedisScan.Found> theirList =
        each ->
            each.anyList()
                && names.contains(each.queue().substring(each.queue().lastIndexOf(':') + 1));
    List<RedisScan.Found> left =
        found.stream()
            .filter(each -> isReadable(each) || !(others.contains(each) || theirList.test(each)))
            .toList();
    return new NearMatches(driver, prefixes, keys, left, driversWithPrefix);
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

  /**
   * Says what may have been meant by a queue that is not there, other than one that is {@code
   * scaled} itself.
   */
  public Optional<String> of(String queue, Predicate<String> scaled) {
    if (queues().contains(queue)) {
      return Optional.empty();
    }
    Optional<String> similar =
        queues().stream()
            .filter(scaled.negate())
            .filter(
                name -> Names.nearest(queue, List.of(name.toLowerCase(Locale.ROOT))).isPresent())
            .findFirst();
    return found.stream()
        .filter(
            each ->
                each.anyList()
                    ? each.queue().endsWith(queue) && !isOwn(each)
                    : each.queue().equals(queue))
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

  private boolean isReadable(RedisScan.Found queue) {
    return queue.driver().equals(driver) && prefixes.contains(queue.prefix());
  }

  private String advice(RedisScan.Found match) {
    if (match.anyList()) {
      return "there is a list '%s'; if that is the queue, check the name%s and driver"
          .formatted(match.queue(), driversWithPrefix.contains(driver) ? ", prefix" : "");
    }
    String under = match.prefix().isEmpty() ? "" : " under the prefix '" + match.prefix() + "'";
    List<String> keys = new ArrayList<>();
    if (!match.driver().equals(driver)) {
      keys.add("driver: " + match.driver());
    }
    if (driversWithPrefix.contains(match.driver())) {
      keys.add("prefix: \"" + match.prefix() + "\"");
    }
    return "there is a queue '%s'%s; to read it, set %s"
        .formatted(match.queue(), under, String.join(" and ", keys));
  }

  /**
   * Whether it is a list of another queue that this connection can read, whose name only ends
   * alike.
   */
  private boolean isOwn(RedisScan.Found list) {
    return queues().stream()
        .anyMatch(queue -> keys.apply(queue).contains(list.queue()) && !queue.equals(list.queue()));
  }
}
