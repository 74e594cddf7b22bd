package dev.queueautoscale.sim.comparison;

import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.sim.scaler.HorizonRule;
import dev.queueautoscale.sim.scaler.HpaRule;
import dev.queueautoscale.sim.scaler.RealManager;
import dev.queueautoscale.sim.scaler.Scaler;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Database;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.Timeline;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import dev.queueautoscale.sim.world.World;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/**
 * Plays one trace against the scaling rules.
 *
 * @param progress told the share of the current run that is done, every virtual second
 */
public record Simulation(
    Trace trace, WorkloadSettings settings, WorkerModel model, View view, DoubleConsumer progress) {

  public RunResult play(ScalingRule rule) {
    return switch (rule) {
      case DEADLINE -> play(rule, world -> manager(world, Strategy.DEADLINE));
      case HYBRID -> play(rule, world -> manager(world, Strategy.HYBRID));
      case HORIZON_RULE -> play(rule, world -> new HorizonRule(world, settings.workers()));
      case HPA_RULE -> play(rule, world -> new HpaRule(world, settings.workers()));
      case FIXED_POOL -> smallestFixedPool();
    };
  }

  private Scaler manager(World world, Strategy strategy) {
    return new RealManager(world, settings.withStrategy(strategy), view, event -> {});
  }

  public RunResult fixedPool(int workers) {
    return play(
        ScalingRule.FIXED_POOL,
        world -> {
          world.inherit(workers);
          return () -> {};
        });
  }

  /** The largest that is allowed and useful, if none meets the SLA. */
  private RunResult smallestFixedPool() {
    int most = Math.max(1, settings.workers().max());
    if (model.contention() instanceof Database database) {
      most =
          Math.min(
              most,
              Math.max(settings.workers().min(), settings.workers().workersFor(database.jobs())));
    }
    int tooFew = Math.max(1, settings.workers().min()) - 1;
    double meanBusy = trace.workSeconds() / Math.max(1, trace.lastArrival());
    int enough = Math.min(most, Math.max(tooFew + 1, settings.workers().workersFor(meanBusy)));
    RunResult best = fixedPool(enough);
    while (!best.meetsSla() && enough < most) {
      tooFew = enough;
      enough = Math.min(most, 2 * enough);
      best = fixedPool(enough);
    }
    while (best.meetsSla() && enough - tooFew > 1) {
      int middle = (tooFew + enough) / 2;
      RunResult tried = fixedPool(middle);
      if (tried.meetsSla()) {
        enough = middle;
        best = tried;
      } else {
        tooFew = middle;
      }
    }
    return best;
  }

  private RunResult play(ScalingRule rule, Function<World, Scaler> scalerIn) {
    World world = new World(trace, model, settings.sla().target());
    Scaler scaler = scalerIn.apply(world);
    Timeline timeline = new Timeline(trace);
    while (!world.over()) {
      scaler.tick();
      world.sleep(ControlLoop.TICK);
      timeline.note(world);
      progress.accept(Math.min(1, world.seconds() / (trace.lastArrival() + 1)));
    }
    Score score = world.finish();
    boolean met = score.latePercent() <= 100 - settings.sla().percentile();
    return new RunResult(rule, settings.sla().target(), score, met, timeline.points());
  }
}
