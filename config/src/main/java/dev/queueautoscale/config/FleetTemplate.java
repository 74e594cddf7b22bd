package dev.queueautoscale.config;

import dev.queueautoscale.application.platform.RemoteFleet;
import java.util.Map;
import java.util.function.Function;

/**
 * A remote fleet whose workload's name has yet to be filled in.
 *
 * @param takesName whether each workload gets a fleet of its own
 * @param variables those of its commands
 */
public record FleetTemplate(
    Function<String, RemoteFleet> maker, boolean takesName, Map<String, String> variables) {
  public RemoteFleet of(String workload) {
    return maker.apply(workload);
  }
}
