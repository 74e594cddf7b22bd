package dev.queueautoscale.config.check;

import dev.queueautoscale.config.Config;
import dev.queueautoscale.drivers.api.RedisScan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tells the queues that a config scales through its other connections, which are no near match. */
public final class OtherConnections implements Predicate<RedisScan.Found> {
  private final Config config;
  private final String own;

  /** Each a connection and a queue. */
  private final Set<List<String>> listed = new HashSet<>();

  public OtherConnections(Config config, String own) {
    this.config = config;
    this.own = own;
    config.workloads().stream()
        .filter(each -> !each.connection().equals(own))
        .forEach(
            each -> each.queues().forEach(queue -> listed.add(List.of(each.connection(), queue))));
  }

  @Override
  public boolean test(RedisScan.Found found) {
    return config.connections().entrySet().stream()
        .filter(other -> !other.getKey().equals(own))
        .filter(other -> other.getValue().driver().equals(found.driver()))
        .filter(other -> other.getValue().store().prefixes().contains(found.prefix()))
        .anyMatch(other -> scales(other.getKey(), found.queue()));
  }

  private boolean scales(String connection, String queue) {
    return listed.contains(List.of(connection, queue))
        || config.catalog().nameFor(connection, queue).isPresent();
  }
}
