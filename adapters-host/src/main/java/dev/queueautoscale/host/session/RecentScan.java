package dev.queueautoscale.host.session;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessTable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** The host's processes as of a moment ago, so that many stops at once cost one scan. */
final class RecentScan {
  private static final Duration RECENT = ofMillis(50);

  private final Clock clock;
  private ProcessTable table = new ProcessTable();
  private Instant takenAt = Instant.MIN;

  RecentScan(Clock clock) {
    this.clock = clock;
  }

  ProcessTable take() throws IOException {
    table = Proc.scan();
    takenAt = clock.now();
    return table;
  }

  /** An older one, if the host is out of descriptors or memory. */
  ProcessTable get() {
    try {
      return clock.now().isBefore(takenAt.plus(RECENT)) ? table : take();
    } catch (IOException e) {
      return table;
    }
  }
}
