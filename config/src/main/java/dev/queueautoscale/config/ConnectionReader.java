package dev.queueautoscale.config;

import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.store.RedisKeys;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Has one connection read by its driver, and tells the driver what it needs to know for that. */
record ConnectionReader(
    CommandReader commands, Map<String, String> inherited, Path scratch, List<WorkerApp> apps)
    implements DriverContext {
  Optional<ConnectionConfig> read(Map<String, Driver> drivers) {
    Section section = commands.connection();
    Key<String> key = Keys.driver(drivers.keySet());
    Optional<ConnectionConfig> read = Optional.empty();
    try {
      Optional<Driver> driver = section.find(key).map(drivers::get);
      if (driver.isPresent()) {
        read = read(driver.get(), section);
      } else {
        // Which other keys are right depends on the driver, but nearly all have this one.
        section.value(RedisKeys.URL).text();
      }
    } catch (PluginException e) {
      section.problem(key, e.fault());
    }
    // Unknown keys were reported above. The cluster later asks every connection for its url, so a
    // second check at the end would take that key for a known one.
    section.allowAnyKey();
    return read;
  }

  private Optional<ConnectionConfig> read(Driver driver, Section section) {
    section.allow(driver.keys());
    section.allow(Keys.WORKER);
    FleetReader.allow(section);
    String name = Names.normalized(driver.name());
    Optional<ConnectionConfig> read =
        driver
            .connection(section, this)
            .map(store -> new ConnectionConfig(name, store.location(), store));
    if (read.isEmpty()) {
      section.problemIfNoOther("was refused by its driver, which gave no reason");
    }
    section.rejectUnknownKeys();
    return read;
  }

  @Override
  public Path directory() {
    return commands.directory().orElse(commands.configDirectory());
  }

  @Override
  public Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>(inherited);
    environment.putAll(commands.environment());
    return environment;
  }

  @Override
  public Optional<CommandTemplate> command(Key<List<String>> key) {
    return commands.read(key, WorkerType.PLAIN, List.of("queue"), new Accounts());
  }
}
