package dev.queueautoscale.drivers.symfony;

import dev.queueautoscale.keys.YamlNode;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One of the transports in an app's {@code messenger.yaml}.
 *
 * @param dsn with its variables filled in
 * @param holdsFailures whether it is a {@code failure_transport}
 */
record Transport(String name, String dsn, Map<String, YamlNode> options, boolean holdsFailures) {
  /** Empty where only the running app knows. */
  String scheme() {
    return dsn.matches("(?s)[a-z+-]+:.*") ? dsn.substring(0, dsn.indexOf(':')) : "";
  }

  /** The DSN's query overrules {@code options}. */
  Optional<String> option(String key) {
    return Pattern.compile("[?&]" + key + "=([^&]*)")
        .matcher(dsn)
        .results()
        .map(match -> match.group(1))
        .findFirst()
        .or(() -> options.getOrDefault(key, YamlNode.MISSING).text());
  }

  /** Its DSN may hold a password. */
  @Override
  public String toString() {
    return name;
  }
}
