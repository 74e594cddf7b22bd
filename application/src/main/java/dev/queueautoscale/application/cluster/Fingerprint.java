package dev.queueautoscale.application.cluster;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;

/**
 * Hashes of a manager's config, from which no secret can be learned.
 *
 * @param stores where each connection points, by the connection's name
 * @param settings everything else that managers should agree on
 */
public record Fingerprint(Map<String, String> stores, String settings) {
  /** Whether two managers would be serving different jobs under the same queue names. */
  public boolean conflictsWith(Fingerprint other) {
    return Collections.disjoint(stores.values(), other.stores.values())
        || stores.keySet().stream()
            .filter(other.stores::containsKey)
            .anyMatch(name -> !Objects.equals(stores.get(name), other.stores.get(name)));
  }
}
