package dev.queueautoscale.bootstrap.demo;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Shows the demo a row a second, and adds up what its workers cost. */
final class DemoScreen {
  private static final String ROW = "%4s %7s %7s %7s  %-16s %s%n";
  private static final int ROWS_PER_HEADER = 20;

  private final PrintWriter out;
  private final DemoLoad load;
  private String dashboard = "";
  private int rows;
  private Duration chargedTo = Duration.ZERO;
  private double workerSeconds;
  private boolean overAndIdle;

  DemoScreen(PrintWriter out, DemoLoad load) {
    this.out = out;
    this.load = load;
  }

  /** The address is repeated with each header, so that it never scrolls out of sight. */
  void pointTo(String dashboard) {
    this.dashboard = dashboard;
  }

  void show(Observation seen, Decision decision) {
    if (rows++ % ROWS_PER_HEADER == 0) {
      out.printf("%nDashboard: %s%n", dashboard);
      out.printf(ROW, "TIME", "LOAD", "BACKLOG", "OLDEST", "WORKERS", "REASON");
    }
    boolean over = load.endedBy(seen.at());
    out.printf(
        ROW,
        load.elapsed().toSeconds() + "s",
        String.format(Locale.ROOT, "%.1f/s", load.rate()),
        seen.reading().map(reading -> String.valueOf(reading.backlog())).orElse("?"),
        seen.reading()
            .flatMap(QueueReading::oldestAge)
            .map(age -> String.format(Locale.ROOT, "%.1fs", Seconds.of(age.duration())))
            .orElse("?"),
        String.format(Locale.ROOT, "%2d %s", decision.target(), "#".repeat(decision.target())),
        decision.reason());
    overAndIdle = over && seen.reading().filter(reading -> !reading.hasJobs()).isPresent();
  }

  /** Whether the load has ended, and every job has been done. */
  boolean overAndIdle() {
    return overAndIdle;
  }

  /** Charges for the workers that have been alive since the last call. */
  void charge(long liveWorkers) {
    Duration now = load.elapsed();
    workerSeconds += (double) liveWorkers * Seconds.of(now.minus(chargedTo));
    chargedTo = now;
  }

  void conclude(DemoQueue.Totals totals, Duration sla) {
    out.printf(Locale.ROOT, "%nJobs done: %d of %d%n", totals.done(), totals.jobs());
    if (totals.done() > 0) {
      double onTime = 100.0 * (double) totals.onTime() / (double) totals.jobs();
      String waits =
          Seconds.text(sla) + " (longest wait " + Seconds.text(totals.longestWait()) + ")";
      String cost = String.format(Locale.ROOT, "%.2f", workerSeconds / Seconds.of(totals.work()));
      out.printf(Locale.ROOT, "On time:   %.1f%% picked up within %s%n", onTime, waits);
      out.println("Cost:      " + cost + " worker-seconds per second of work (1.00 is the limit)");
    }
  }
}
