package dev.queueautoscale.sim.trial;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up what a dry run would have run, against what did run. */
public final class TrialReport implements EventSink {
  /** A longer gap between observations is time that was not watched. */
  private static final double LONGEST_STEP_SECONDS = 10;

  private static final double NOTABLY_HIDDEN = 0.1;

  /** Sizing keeps a pool that it inherits for a minute, which says nothing of what it would run. */
  private static final double WARM_UP_SECONDS = 65;

  private final boolean beside;
  private final Map<String, WorkloadTrial> trials = new TreeMap<>();

  /** Without {@code beside}, nobody counts the workers that did run. */
  public TrialReport(boolean beside) {
    this.beside = beside;
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.ScalingDecisionMade made) {
      Observation seen = made.observation();
      trials
          .computeIfAbsent(seen.workload(), name -> new WorkloadTrial())
          .add(seen, made.decision().target());
    }
  }

  public String text() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "WORKLOAD", "WATCHED", "RAN (MEAN, PEAK)", "WOULD HAVE RUN", "CHANGE", "LONGEST WAIT"));
    trials.forEach((name, trial) -> rows.add(trial.row(name)));
    List<String> notes = new ArrayList<>();
    if (beside) {
      trials.forEach((name, trial) -> trial.doubt().ifPresent(why -> notes.add(name + ": " + why)));
      notes.add(
          "These are estimates: the queues moved by the other workers. For late jobs too, pass a --record file to simulate.");
    } else {
      notes.add("To compare with the workers that ran, pass --beside or --beside-workers.");
    }
    return Text.table(rows) + "\n" + Text.lines(notes);
  }

  private final class WorkloadTrial {
    private @Nullable Instant at;
    private boolean warm;
    private double seconds;
    private double hiddenSeconds;
    private double theirWorkerSeconds;
    private double ourWorkerSeconds;
    private int theirPeak;
    private int ourPeak;
    private double longestWait;

    void add(Observation seen, int ours) {
      if (beside && !warm && seconds >= WARM_UP_SECONDS) {
        warm = true;
        seconds = 0;
        hiddenSeconds = 0;
        theirWorkerSeconds = 0;
        ourWorkerSeconds = 0;
        ourPeak = 0;
      }
      double gap = at == null ? 0 : Seconds.between(at, seen.at());
      double step = Math.max(0, Math.min(LONGEST_STEP_SECONDS, gap));
      int theirs = seen.workers().running();
      at = seen.at();
      seconds += step;
      theirWorkerSeconds += step * theirs;
      ourWorkerSeconds += step * ours;
      theirPeak = Math.max(theirPeak, theirs);
      ourPeak = Math.max(ourPeak, ours);
      if (seen.reading().isPresent()) {
        QueueReading queue = seen.reading().get();
        boolean showsNoJobs = queue.backlog() == 0 && queue.counters().inFlight().isEmpty();
        hiddenSeconds += theirs > 0 && showsNoJobs ? step : 0;
        queue
            .oldestAge()
            .ifPresent(age -> longestWait = Math.max(longestWait, Seconds.of(age.duration())));
      }
    }

    List<String> row(String name) {
      double change = 100 * (ourWorkerSeconds / theirWorkerSeconds - 1);
      return List.of(
          name,
          Math.round(seconds) + " s",
          beside ? mean(theirWorkerSeconds) + ", " + theirPeak : "?",
          mean(ourWorkerSeconds) + ", " + ourPeak,
          beside && theirWorkerSeconds > 0 ? String.format(Locale.ROOT, "%+.0f%%", change) : "?",
          Seconds.text(longestWait));
    }

    private String mean(double workerSeconds) {
      return Figures.twoPlaces(seconds == 0 ? 0 : workerSeconds / seconds);
    }

    Optional<String> doubt() {
      if (theirPeak == 0) {
        return Optional.of("no worker was found; if there were some, check --beside.");
      } else if (!warm) {
        return Optional.of(
            "watch for longer; the first minute only shows the pool that was found.");
      } else if (hiddenSeconds > NOTABLY_HIDDEN * seconds) {
        return Optional.of(
            "its workers often kept the queue empty, which hides jobs, so the need may be understated.");
      }
      return Optional.empty();
    }
  }
}
