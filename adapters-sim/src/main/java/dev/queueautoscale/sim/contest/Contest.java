package dev.queueautoscale.sim.contest;

import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.sim.scaler.HorizonRule;
import dev.queueautoscale.sim.scaler.HpaRule;
import dev.queueautoscale.sim.scaler.RealManager;
import dev.queueautoscale.sim.scaler.Scaler;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.Timeline;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import dev.queueautoscale.sim.world.World;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/**
 * Plays one trace against the entrants.
 *
 * @param progress told the share of the current run that is done, every virtual second
 */
public record Contest(
    Trace trace, WorkloadSettings settings, WorkerModel model, View view, DoubleConsumer progress) {

  public Result play(Entrant entrant) {
    return switch (entrant) {
      case DEADLINE ->
          play(
              entrant,
              world ->
                  new RealManager(
                      world, settings.withStrategy(Strategy.DEADLINE), view, event -> {}));
      case HYBRID ->
          play(
              entrant,
              world ->
                  new RealManager(
                      world, settings.withStrategy(Strategy.HYBRID), view, event -> {}));
      case HORIZON_RULE -> play(entrant, world -> new HorizonRule(world, settings.workers()));
      case HPA_RULE -> play(entrant, world -> new HpaRule(world, settings.workers()));
      case FIXED_POOL -> smallestFixedPool();
    };
  }

  public Result fixedPool(int workers) {
    return play(
        Entrant.FIXED_POOL,
        world -> {
          world.inherit(workers);
          return () -> {};
        });
  }

  /** The largest allowed, if none meets the SLA. */
  private Result smallestFixedPool() {
    int most = Math.max(1, settings.workers().max());
    int tooFew = Math.max(1, settings.workers().min()) - 1;
    int enough =
        Math.min(
            most,
            Math.max(
                tooFew + 1,
                settings
                    .workers()
                    .workersFor(trace.workSeconds() / Math.max(1, trace.lastArrival()))));
    Result best = fixedPool(enough);
    while (!best.meetsSla() && enough < most) {
      tooFew = enough;
      enough = Math.min(most, 2 * enough);
      best = fixedPool(enough);
    }
    while (best.meetsSla() && enough - tooFew > 1) {
      int middle = (tooFew + enough) / 2;
      Result tried = fixedPool(middle);
      if (tried.meetsSla()) {
        enough = middle;
        best = tried;
      } else {
        tooFew = middle;
      }
    }
    return best;
  }

  private Result play(Entrant entrant, Function<World, Scaler> scalerIn) {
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
    return new Result(
        entrant,
        settings.sla().target(),
        score,
        score.latePercent() <= 100 - settings.sla().percentile(),
        timeline.points());
  }
}
