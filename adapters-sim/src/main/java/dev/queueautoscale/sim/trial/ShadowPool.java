package dev.queueautoscale.sim.trial;

import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.Figure.Precision;
import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.scaler.SizerAlone;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Contention;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import dev.queueautoscale.sim.world.World;
import java.time.Instant;

/** The pool that we would run under one SLA, on a simulated copy of the queue. */
final class ShadowPool {
  private final WorkloadSettings settings;
  private final World world;
  private final SizerAlone scaler;
  private Outcome.Workers workers;

  /** It goes on from a time without jobs, in which it had the {@code idle} workers. */
  ShadowPool(WorkloadSettings settings, View view, Instant start, Outcome.Workers idle) {
    this.settings = settings;
    this.workers = idle;
    world =
        new World(
            Trace.empty(start), WorkerModel.of(settings, Contention.NONE), settings.sla().target());
    world.inherit(settings.workersAt(start).min());
    scaler =
        new SizerAlone(
            world, new Sizer(settings), view, () -> Seconds.of(settings.spawn().fallback()));
  }

  /** Their times count from the next second that is played. */
  void expect(Trace jobs) {
    world.append(jobs);
  }

  /** Plays a second, and returns the workers that were alive in it. */
  int play() {
    scaler.tick();
    int alive = world.workers() + world.draining();
    workers = workers.plus(alive, 1);
    world.sleep(ControlLoop.TICK);
    return alive;
  }

  long backlog() {
    return world.backlog();
  }

  Outcome finish() {
    long late = world.dropLateJobs();
    long jobs = world.arrived() - world.backlog();
    if (jobs == 0) {
      return new Outcome(settings.sla().target(), workers, Figure.UNKNOWN, Verdict.NO_JOBS);
    }
    double onTime = 100.0 * (double) (jobs - late) / (double) jobs;
    return new Outcome(
        settings.sla().target(),
        workers,
        Figure.of(Math.floor(onTime * 10) / 10, Precision.ESTIMATE),
        onTime >= settings.sla().percentile() ? Verdict.MET : Verdict.MISSED);
  }
}
