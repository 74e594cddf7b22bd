package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.config.Config;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * How to run a manager.
 *
 * @param configs reads the config anew on each call
 * @param observers hear every event, whatever the config
 */
public record RunOptions(
    Supplier<Config> configs,
    boolean replace,
    boolean dryRun,
    List<EventSink> observers,
    Map<String, String> environment,
    OperatorSignals signals) {

  /**
   * What the process has been signalled to do.
   *
   * @param reload true once for each request
   */
  public record OperatorSignals(
      BooleanSupplier stop, BooleanSupplier reload, BooleanSupplier handOver) {}
}
