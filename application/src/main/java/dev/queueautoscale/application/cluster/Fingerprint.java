package dev.queueautoscale.application.cluster;

import java.util.Collections;
import java.util.Map;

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
        || stores.entrySet().stream()
            .anyMatch(
                store ->
                    !store
                        .getValue()
                        .equals(other.stores.getOrDefault(store.getKey(), store.getValue())));
  }
}
