package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.scaler.RealManager;
import dev.queueautoscale.sim.scaler.Scaler;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import dev.queueautoscale.sim.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Settings and runs for the tests of scaling quality. */
record Setup(WorkloadSettings settings, WorkerModel model) {
  static Setup of(double slaSeconds, double bootSeconds, int max) {
    WorkloadSettings base = Profile.BALANCED.settings();
    Duration boot = Seconds.duration(bootSeconds);
    return new Setup(
        base.withSla(base.sla().withTarget(Seconds.duration(slaSeconds)))
            .withWorkers(base.workers().withBounds(0, max))
            .withSpawn(new SpawnSettings(true, boot, 5, 0.2)),
        new WorkerModel(boot, Duration.ZERO, 1));
  }

  /** Jobs of one length that all arrive at one moment. */
  static void clump(Trace.Builder trace, double at, int jobs, double seconds) {
    IntStream.range(0, jobs).forEach(i -> trace.add(at, seconds));
  }

  Setup with(UnaryOperator<WorkloadSettings> change) {
    WorkloadSettings changed = change.apply(settings);
    return new Setup(
        changed,
        new WorkerModel(model.boot(), changed.workers().sleep(), changed.workers().concurrency()));
  }

  Setup withPolicy(ForecastPolicy policy) {
    ForecastSettings forecast = settings.forecast();
    return with(
        base ->
            base.withForecast(
                new ForecastSettings(
                    forecast.forecaster(), policy, forecast.horizon(), forecast.history())));
  }

  Simulation simulation(Trace trace, View view) {
    return new Simulation(trace, settings, model, view, share -> {});
  }

  Score score(Trace trace, View view) {
    return simulation(trace, view).play(ScalingRule.DEADLINE).score();
  }

  /** Plays with ticks that are {@code gap} seconds apart, and shows each to {@code watcher}. */
  Score watch(Trace trace, View view, IntSupplier gap, BiConsumer<World, Decision> watcher) {
    World world = new World(trace, model, settings.sla().target());
    List<Decision> made = new ArrayList<>();
    Scaler manager =
        new RealManager(
            world,
            settings,
            view,
            event -> {
              if (event instanceof Event.ScalingDecisionMade decided) {
                made.add(decided.decision());
              }
            });
    while (!world.over()) {
      manager.tick();
      watcher.accept(world, made.remove(0));
      world.sleep(ofSeconds(gap.getAsInt()));
    }
    return world.finish();
  }
}
