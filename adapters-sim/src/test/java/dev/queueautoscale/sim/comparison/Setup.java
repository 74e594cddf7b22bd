package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.scaler.RealManager;
import dev.queueautoscale.sim.scaler.Scaler;
import dev.queueautoscale.sim.scaler.SizerAlone;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.JobGenerator;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Contention;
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
        new WorkerModel(boot, Duration.ZERO, 1, Contention.NONE));
  }

  /** Jobs of one length that all arrive at one moment. */
  static void clump(Trace.Builder trace, double at, int jobs, double seconds) {
    IntStream.range(0, jobs).forEach(i -> trace.add(at, seconds));
  }

  Setup with(UnaryOperator<WorkloadSettings> change) {
    WorkloadSettings changed = change.apply(settings);
    return new Setup(
        changed,
        new WorkerModel(
            model.boot(),
            changed.workers().sleep(),
            changed.workers().concurrency(),
            model.contention()));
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

  Setup sharing(Contention contention) {
    return new Setup(
        settings, new WorkerModel(model.boot(), model.sleep(), model.concurrency(), contention));
  }

  Setup withThreads(int threads) {
    return with(
        base -> base.withWorkers(base.workers().withConcurrencyAndSleep(threads, Duration.ZERO)));
  }

  /** A steady stream of jobs, to which others can be added. */
  static Trace.Builder stream(double rate, double jobSeconds, int seconds) {
    Trace.Builder trace = new Trace.Builder();
    new JobGenerator(trace, Seconds.duration(jobSeconds), 1).poisson(0, seconds, rate);
    return trace;
  }

  static Trace withBatch(Trace.Builder trace, int at, int jobs, double jobSeconds) {
    new JobGenerator(trace, Seconds.duration(jobSeconds), 2).spread(at, 0.1, jobs);
    return trace.build(GeneratedLoad.START);
  }

  /** A run of sizing alone, and its decision in each second. */
  record Run(Score score, List<Decision> decisions) {
    List<Integer> targets(int from, int to) {
      return decisions.subList(from, to).stream().map(Decision::target).toList();
    }
  }

  /** Far quicker than with the manager around it. */
  Run size(Trace trace, View view) {
    World world = new World(trace, model, settings.sla().target());
    SizerAlone sizer =
        new SizerAlone(world, new Sizer(settings), view, () -> Seconds.of(model.boot()));
    List<Decision> decisions = new ArrayList<>();
    while (!world.over()) {
      decisions.add(sizer.decide());
      world.sleep(ofSeconds(1));
    }
    return new Run(world.finish(), decisions);
  }
}
