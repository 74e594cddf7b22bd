package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.validation.Bounds;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeSet;

/**
 * Where a workload's workers may run, and how it stands when room is short.
 *
 * @param priority the higher goes first
 * @param requires the labels that a host must have, all of them
 * @param maxPerHost a ceiling on one host's live workers, draining ones included
 */
public record SharingSettings(int priority, List<String> requires, OptionalInt maxPerHost) {
  public static final Bounds PRIORITY = Bounds.between("priority", -1_000_000, 1_000_000);
  public static final Bounds MAX_PER_HOST = Bounds.between("max_per_host", 1, WorkerSettings.MOST);
  public static final String MAX_PER_HOST_KEY = "workers." + MAX_PER_HOST.key();

  public static final SharingSettings DEFAULT =
      new SharingSettings(0, List.of(), OptionalInt.empty());

  public SharingSettings {
    requires = List.copyOf(new TreeSet<>(requires));
  }
}
