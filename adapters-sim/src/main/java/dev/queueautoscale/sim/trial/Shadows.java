package dev.queueautoscale.sim.trial;

import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.trace.JobGenerator;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.View;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** One workload's jobs, played under its SLA, under half of it and under twice it. */
final class Shadows {
  /** A simulated job takes eight bytes while it waits. */
  static final long MOST_WAITING = 1_000_000;

  /** Jobs are held back until their length is known, but for no more than so many steps. */
  private static final int MOST_HELD = 600;

  /** The outcomes under the three SLAs. */
  record Outcomes(Outcome tighter, Outcome configured, Outcome looser) {}

  private record Step(Span span, Instant at, long jobs) {}

  private final WorkloadSettings settings;
  private final ObjIntConsumer<Span> workersUnderItsSla;
  private final Random seeds = new Random(1);
  private final List<Step> held = new ArrayList<>();
  private List<ShadowPool> pools = List.of();
  private Outcome.Workers idle = Outcome.Workers.NONE;
  private Duration jobTime = Duration.ofSeconds(2);
  private View view = View.LIST;
  private boolean timed;
  private boolean overflowed;

  Shadows(WorkloadSettings settings, ObjIntConsumer<Span> workersUnderItsSla) {
    this.settings = settings;
    this.workersUnderItsSla = workersUnderItsSla;
  }

  void learn(Duration latestJobTime, boolean measured, View sourceShows) {
    jobTime = measured || !timed ? latestJobTime : jobTime;
    timed |= measured;
    view = sourceShows;
  }

  void add(Span span, Instant at, long jobs) {
    if (jobs == 0 && held.isEmpty() && pools.isEmpty()) {
      int min = settings.workersAt(at).min();
      idle = idle.plus(min, span.seconds());
      workersUnderItsSla.accept(span, min);
      return;
    }
    held.add(new Step(span, at, jobs));
    if (timed || held.size() >= MOST_HELD) {
      playHeld();
    }
  }

  private void playHeld() {
    if (pools.isEmpty()) {
      pools =
          slas()
              .map(
                  sla ->
                      new ShadowPool(
                          settings.withSla(settings.sla().withTarget(sla)),
                          view,
                          held.get(0).at(),
                          idle))
              .toList();
    }
    held.forEach(this::play);
    held.clear();
  }

  private Stream<Duration> slas() {
    return Stream.of(0.5, 1.0, 2.0)
        .map(factor -> Seconds.duration(factor * Seconds.of(settings.sla().target())));
  }

  private void play(Step step) {
    long room = MOST_WAITING - pools.stream().mapToLong(ShadowPool::backlog).max().orElse(0);
    overflowed |= step.jobs() > room;
    long jobs = Math.min(step.jobs(), room);
    if (jobs > 0) {
      Trace.Builder builder = new Trace.Builder();
      new JobGenerator(builder, jobTime, seeds.nextLong())
          .spread(0, step.span().seconds(), (double) jobs);
      Trace trace = builder.build(step.at());
      pools.forEach(pool -> pool.expect(trace));
    }
    for (int i = 0; i < step.span().seconds(); i++) {
      List<Integer> alive = pools.stream().map(ShadowPool::play).toList();
      workersUnderItsSla.accept(new Span(step.span().from() + i, 1), alive.get(1));
    }
  }

  /** Whether jobs were played with a length that was only a guess. */
  boolean guessed() {
    return !timed && !pools.isEmpty();
  }

  /** Whether jobs were left out, since too many waited. */
  boolean overflowed() {
    return overflowed;
  }

  Outcomes finish() {
    if (!held.isEmpty()) {
      playHeld();
    }
    List<Outcome> each =
        pools.isEmpty()
            ? slas().map(sla -> new Outcome(sla, idle, Figure.UNKNOWN, Verdict.NO_JOBS)).toList()
            : pools.stream().map(ShadowPool::finish).toList();
    return new Outcomes(each.get(0), each.get(1), each.get(2));
  }
}
