package dev.queueautoscale.drivers.store;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.NearMatches;
import dev.queueautoscale.drivers.api.RedisScan;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.connection.RedisFailure;
import dev.queueautoscale.redis.source.QueueLayout;
import dev.queueautoscale.redis.source.RedisSource;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A driver whose jobs are in Redis. It has only to say how they are laid out there. */
public abstract class RedisDriver implements Driver {
  private final String name;
  private final WorkerType workers;
  private final List<Key<?>> keys = new ArrayList<>(List.of(RedisKeys.URL));

  protected RedisDriver(String name, WorkerType workers, Key<?>... ownKeys) {
    this.name = name;
    this.workers = workers;
    keys.addAll(RedisKeys.ACCESS);
    keys.addAll(List.of(ownKeys));
  }

  /** A value, equal for equal keys. */
  protected abstract QueueLayout layout(Section block, DriverContext context, boolean clustered);

  @Override
  public final String name() {
    return name;
  }

  @Override
  public List<Key<?>> keys() {
    return keys;
  }

  @Override
  public final WorkerType workers() {
    return workers;
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    Optional<RedisEndpoint> endpoint = RedisKeys.read(block, RedisKeys.URL);
    boolean clustered =
        endpoint.isPresent() && endpoint.get().topology() == RedisEndpoint.Topology.CLUSTER;
    QueueLayout layout = layout(block, context, clustered);
    if (clustered && layout.needsOneServer()) {
      String problem =
          "names a Redis Cluster, which %s does not run on; use redis:// or redis-sentinel://";
      block.problem(RedisKeys.URL, problem.formatted(name));
    }
    return endpoint.map(redis -> new RedisConnection(redis, layout));
  }

  private record RedisConnection(RedisEndpoint endpoint, QueueLayout layout) implements Connection {
    @Override
    public String location() {
      return endpoint.location() + String.join(",", layout.prefixes());
    }

    @Override
    public QueueSource open() {
      return new RedisSource(endpoint, layout, InstantSource.system());
    }

    @Override
    public String description() {
      return endpoint + layout.description();
    }

    @Override
    public boolean listsQueues() {
      return true;
    }

    @Override
    public List<String> prefixes() {
      return layout.prefixes();
    }

    @Override
    public NearMatches nearMatches(
        String ownDriver, Collection<Driver> drivers, NearMatches.Effort effort) {
      List<RedisScan.Found> found;
      try {
        found = RedisScan.of(endpoint, drivers, effort);
      } catch (RedisFailure e) {
        // This user may not be allowed to scan, which only discovery needs.
        found = List.of();
      }
      Set<String> withPrefix =
          drivers.stream()
              .filter(driver -> driver.keys().stream().anyMatch(key -> key.name().equals("prefix")))
              .map(Driver::name)
              .collect(Collectors.toSet());
      return new NearMatches(ownDriver, layout.prefixes(), layout::keys, found, withPrefix);
    }
  }
}
