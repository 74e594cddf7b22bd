package dev.queueautoscale.config;

import static dev.queueautoscale.keys.Key.integer;
import static dev.queueautoscale.keys.Key.number;

import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Setting;
import java.util.List;

/** Reads the {@code limits} block. */
public final class LimitsReader {
  static final Key<Integer> MAX_TOTAL =
      integer(Bounds.atLeast("max_total_workers", 1), "The most workers in the cluster.");
  static final Key<Integer> MAX_DISCOVERED =
      integer(
              Bounds.between("max_discovered_queues", 1, WorkloadsReader.MOST_QUEUES),
              "The most queues that discovery takes on.")
          .withDefault(Catalog.USUAL_MOST_DISCOVERED);

  private LimitsReader() {}

  /** The limits on workers and the host's labels, under their keys. */
  public static List<Setting> settingsOf(Config config) {
    List<Setting> settings =
        Section.settingsOf(
            root -> {
              read(root.block(Keys.LIMITS), config.limits());
              root.block(Keys.LIMITS)
                  .find(MAX_TOTAL, config.cluster().settings().maxTotalWorkers());
            });
    settings.addAll(SharingReader.settingsOf(config.cluster()));
    return settings;
  }

  static HostLimits read(Section in, HostLimits base) {
    return new HostLimits(
        in.get(number(HostLimits.MAX_CPU, "Above 100 overbooks a host."), base.maxCpuPercent()),
        in.get(number(HostLimits.MAX_MEMORY, "Of a host's memory."), base.maxMemoryPercent()),
        in.get(number(HostLimits.RESERVE_CPU, "Kept for the system."), base.reserveCpuCores()),
        in.find(integer(HostLimits.MAX_WORKERS, "The most on one host."), base.maxWorkers()));
  }
}
