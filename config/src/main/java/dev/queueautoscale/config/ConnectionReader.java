package dev.queueautoscale.config;

import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.LaravelApp;
import dev.queueautoscale.drivers.bullmq.BullMqLayout;
import dev.queueautoscale.drivers.celery.CeleryLayout;
import dev.queueautoscale.drivers.laravel.redis.LaravelLayout;
import dev.queueautoscale.drivers.redislist.Head;
import dev.queueautoscale.drivers.redislist.ListLayout;
import dev.queueautoscale.drivers.redisstream.StreamLayout;
import dev.queueautoscale.drivers.rq.RqLayout;
import dev.queueautoscale.drivers.sidekiq.SidekiqLayout;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import dev.queueautoscale.redis.source.QueueLayout;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads where one connection's queues are. */
final class ConnectionReader {
  private final Section section;
  private final CommandReader commands;
  private final Path configDirectory;
  private final Map<String, String> environment;

  ConnectionReader(Section section, Path configDirectory, Map<String, String> environment) {
    this.section = section;
    this.commands = new CommandReader(section, section, configDirectory);
    this.configDirectory = configDirectory;
    this.environment = environment;
  }

  Optional<ConnectionConfig> read(AppHome home) {
    Optional<Driver> read =
        section.get("driver").required("driver: redis-list").choice(Driver.class);
    if (read.isEmpty()) {
      // Which other keys are right depends on the driver.
      section.skipAll();
      section.get("url").text();
      return Optional.empty();
    }
    Driver driver = read.get();
    return switch (driver) {
      case SQL -> SqlReader.read(section, home, driver, SqlReader.query(section));
      case LARAVEL_DATABASE ->
          SqlReader.read(
              section,
              home,
              driver,
              Optional.of(SqlReader.laravel(section, laravel().cachePrefixes())));
      case COMMAND ->
          commands.read("observe", driver, List.of("queue")).map(ConnectionConfig.Program::new);
      default -> redis(driver);
    };
  }

  private Optional<ConnectionConfig> redis(Driver driver) {
    Value url = section.get("url").required("url: redis://localhost:6379");
    Optional<RedisEndpoint> endpoint = RedisReader.read(section, url);
    boolean clustered =
        endpoint.filter(each -> each.topology() == RedisEndpoint.Topology.CLUSTER).isPresent();
    if (clustered && Set.of(Driver.SIDEKIQ, Driver.CELERY, Driver.RQ).contains(driver)) {
      url.problem(
          "names a Redis Cluster, which "
              + Names.of(driver)
              + " does not run on; use redis:// or redis-sentinel://");
    }
    List<String> prefixes = prefixes(driver);
    QueueLayout layout =
        switch (driver) {
          case LARAVEL_REDIS -> new LaravelLayout(prefixes, laravel().cachePrefixes(), clustered);
          case SIDEKIQ -> new SidekiqLayout(prefixes.get(0));
          case CELERY -> celery(prefixes.get(0));
          case BULLMQ -> new BullMqLayout(prefixes.get(0));
          case RQ -> new RqLayout();
          case REDIS_STREAM -> new StreamLayout(section.get("group").text().orElse(""));
          default -> new ListLayout(section.get("head").choice(Head.class).orElse(Head.LEFT));
        };
    return endpoint.map(each -> new ConnectionConfig.Redis(driver, each, layout, prefixes));
  }

  private List<String> prefixes(Driver driver) {
    return switch (driver) {
      case LARAVEL_REDIS ->
          section.get("prefix").text().map(List::of).orElseGet(() -> laravel().redisPrefixes());
      case BULLMQ -> List.of(section.get("prefix").text().orElse("bull").replaceFirst(":$", ""));
      case SIDEKIQ ->
          List.of(section.get("prefix").text().orElse("").replaceFirst("([^:])$", "$1:"));
      case CELERY -> List.of(section.get("prefix").text().orElse(""));
      default -> List.of("");
    };
  }

  private CeleryLayout celery(String prefix) {
    List<Integer> steps =
        section.get("priority_steps").list("priority_steps: [0, 3, 6, 9]").stream()
            .map(step -> step.integer(0))
            .distinct()
            .toList();
    return new CeleryLayout(
        prefix,
        section.get("priority_separator").text().orElse(CeleryLayout.USUAL_SEPARATOR),
        steps.isEmpty() ? CeleryLayout.USUAL_STEPS : steps,
        section.get("acks_late").flag(false));
  }

  private LaravelApp laravel() {
    Map<String, String> variables = new HashMap<>(environment);
    variables.putAll(commands.environment());
    return new LaravelApp(commands.directory().orElse(configDirectory), variables);
  }
}
