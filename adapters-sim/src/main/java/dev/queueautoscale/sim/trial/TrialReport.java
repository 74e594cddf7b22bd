package dev.queueautoscale.sim.trial;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up what a dry run would have run, against what did run. */
public final class TrialReport implements EventSink {
  /** A longer gap between observations is time that was not watched. */
  private static final double LONGEST_STEP_SECONDS = 10;

  private static final double NOTABLY_HIDDEN = 0.1;

  /** Sizing keeps a pool that it inherits for a minute, which says nothing of what it would run. */
  private static final double WARM_UP_SECONDS = 65;

  private static final class Sum {
    private @Nullable Instant at;
    private double seconds;
    private double theirs;
    private double ours;
    private double hidden;
    private boolean warm;
    private int theirPeak;
    private int ourPeak;
    private double longestWait;
  }

  private final boolean beside;
  private final Map<String, Sum> sums = new TreeMap<>();

  /** Without {@code beside}, nobody counts the workers that did run. */
  public TrialReport(boolean beside) {
    this.beside = beside;
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.ScalingDecisionMade made) {
      Observation seen = made.observation();
      Sum sum = sums.computeIfAbsent(seen.workload(), name -> new Sum());
      if (beside && !sum.warm && sum.seconds >= WARM_UP_SECONDS) {
        sum.warm = true;
        sum.seconds = 0;
        sum.theirs = 0;
        sum.ours = 0;
        sum.hidden = 0;
        sum.ourPeak = 0;
      }
      double step =
          sum.at == null
              ? 0
              : Math.max(0, Math.min(LONGEST_STEP_SECONDS, Seconds.between(sum.at, seen.at())));
      int theirs = seen.workers().running();
      sum.at = seen.at();
      sum.seconds += step;
      sum.theirs += step * theirs;
      sum.ours += step * made.decision().target();
      sum.theirPeak = Math.max(sum.theirPeak, theirs);
      sum.ourPeak = Math.max(sum.ourPeak, made.decision().target());
      seen.reading()
          .ifPresent(
              reading -> {
                sum.longestWait =
                    Math.max(
                        sum.longestWait,
                        reading.oldestAge().map(age -> Seconds.of(age.duration())).orElse(0.0));
                sum.hidden +=
                    theirs > 0 && reading.backlog() == 0 && reading.counters().inFlight().isEmpty()
                        ? step
                        : 0;
              });
    }
  }

  public String text() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "WORKLOAD", "WATCHED", "RAN (MEAN, PEAK)", "WOULD HAVE RUN", "CHANGE", "LONGEST WAIT"));
    StringBuilder notes = new StringBuilder();
    sums.forEach(
        (name, sum) -> {
          double seconds = Math.max(1e-9, sum.seconds);
          rows.add(
              List.of(
                  name,
                  Math.round(sum.seconds) + " s",
                  beside ? Figures.twoPlaces(sum.theirs / seconds) + ", " + sum.theirPeak : "?",
                  Figures.twoPlaces(sum.ours / seconds) + ", " + sum.ourPeak,
                  beside && sum.theirs > 0
                      ? String.format(Locale.ROOT, "%+.0f%%", 100 * (sum.ours / sum.theirs - 1))
                      : "?",
                  Seconds.text(sum.longestWait)));
          if (beside && sum.theirPeak == 0) {
            notes
                .append(Text.plain(name))
                .append(": no worker was found; if there were some, check --beside.\n");
          } else if (beside && !sum.warm) {
            notes
                .append(Text.plain(name))
                .append(
                    ": watch for longer; the first minute only shows the pool that was found.\n");
          } else if (beside && sum.hidden > NOTABLY_HIDDEN * seconds) {
            notes
                .append(Text.plain(name))
                .append(
                    ": its workers often kept the queue empty, which hides jobs, so the need may be understated.\n");
          }
        });
    return Text.table(rows)
        + "\n"
        + notes
        + (beside
            ? "These are estimates: the queues moved by the other workers. For late jobs too, pass a --record file to simulate.\n"
            : "To compare with the workers that ran, pass --beside or --beside-workers.\n");
  }
}
