package dev.queueautoscale.config;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.host.state.Digest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Hashes a config, so that managers can compare theirs. Nothing secret goes in. */
public final class Fingerprints {
  private Fingerprints() {}

  /** Paths, environments and host limits may rightly differ between hosts, and are left out. */
  public static Fingerprint of(Config config) {
    Map<String, String> stores = new TreeMap<>();
    config
        .connections()
        .forEach((name, connection) -> stores.put(name, Digest.of(connection.location())));
    String workloads =
        config.poolings().stream()
            .map(
                each ->
                    List.of(
                            each.name(),
                            each.connection(),
                            each.command().driver(),
                            each.queues(),
                            SettingsText.of(each.settings()),
                            SettingsText.of(each.settings().scaling()),
                            each.command())
                        .toString())
            .sorted()
            .collect(joining("\n"));
    return new Fingerprint(
        stores,
        Digest.of(workloads + config.catalog().runnable().digest() + config.cluster().settings()));
  }
}
