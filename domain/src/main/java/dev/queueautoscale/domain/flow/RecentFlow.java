package dev.queueautoscale.domain.flow;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The last minute's flow, in steps of about a second, oldest first. */
public record RecentFlow(List<Flow> steps) {
  public static final Duration WINDOW = ofSeconds(60);
  static final RecentFlow NONE = new RecentFlow(List.of());

  /** Shorter steps are joined, which bounds the list however often the queue is observed. */
  private static final double MIN_STEP_SECONDS = 0.5;

  public RecentFlow {
    steps = List.copyOf(steps);
  }

  RecentFlow with(Flow flow) {
    List<Flow> next = new ArrayList<>(steps);
    boolean join = !next.isEmpty() && next.get(next.size() - 1).seconds() < MIN_STEP_SECONDS;
    next.add(join ? next.remove(next.size() - 1).plus(flow) : flow);
    return new RecentFlow(latest(next, WINDOW));
  }

  public Flow over(Duration span) {
    Flow total = Flow.NONE;
    List<Flow> covering = latest(steps, span);
    for (int i = covering.size() - 1; i >= 0; i--) {
      // After a gap in the readings, one step can reach far outside the span.
      Flow step = covering.get(i);
      total =
          total.plus(
              step.times(Math.min(1, (Seconds.of(span) - total.seconds()) / step.seconds())));
    }
    return total;
  }

  private static List<Flow> latest(List<Flow> steps, Duration span) {
    double left = Seconds.of(span);
    int from = steps.size();
    while (from > 0 && left >= MIN_STEP_SECONDS) {
      from--;
      left -= steps.get(from).seconds();
    }
    return steps.subList(from, steps.size());
  }
}
