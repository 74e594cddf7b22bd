package dev.queueautoscale.drivers.api;

import dev.queueautoscale.keys.Key;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a driver may need to know beyond its own keys. */
public interface DriverContext {
  /** Where the connection's workers run. */
  Path directory();

  /** The variables that they have: the manager's, and the connection's {@code env}. */
  Map<String, String> environment();

  /**
   * The apps that the connection's queues run, each of which may have its own command and
   * directory.
   */
  List<WorkerApp> apps();

  /** A private directory that exists once the connection is used. */
  Path scratch();

  /** Reads a key that names a program and its arguments, and checks that it can be run. */
  Optional<CommandTemplate> command(Key<List<String>> key);
}
