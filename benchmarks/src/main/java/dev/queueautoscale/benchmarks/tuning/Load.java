package dev.queueautoscale.benchmarks.tuning;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import dev.queueautoscale.sim.scaler.Scaler;
import dev.queueautoscale.sim.scaler.SizerAlone;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Contention;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import dev.queueautoscale.sim.world.World;
import java.util.Random;

/**
 * Jobs, and the pool that is to serve them.
 *
 * @param slowBootShare the share of workers that take ten times as long to boot
 */
record Load(
    String name,
    Trace trace,
    WorkloadSettings settings,
    Contention contention,
    double slowBootShare) {
  static Load of(String name, Trace trace, int slaSeconds, int bootSeconds, int max) {
    WorkloadSettings base = Profile.BALANCED.settings();
    SpawnSettings spawn = base.spawn();
    WorkloadSettings settings =
        base.withSla(base.sla().withTarget(ofSeconds(slaSeconds)))
            .withWorkers(base.workers().withBounds(0, max))
            .withSpawn(
                new SpawnSettings(
                    true, ofSeconds(bootSeconds), spawn.minSamples(), spawn.emaAlpha()));
    return new Load(name, trace, settings, Contention.NONE, 0);
  }

  Load with(Contention other) {
    return new Load(name, trace, settings, other, slowBootShare);
  }

  Load withWorkers(int threads, int sleepSeconds) {
    WorkerSettings workers =
        settings.workers().withConcurrencyAndSleep(threads, ofSeconds(sleepSeconds));
    return new Load(name, trace, settings.withWorkers(workers), contention, slowBootShare);
  }

  Load withSlowBoots(double share) {
    return new Load(name, trace, settings, contention, share);
  }

  Score play(View view, Tuning tuning) {
    WorkerModel model = WorkerModel.of(settings, contention);
    World world = new World(trace, model, settings.sla().target());
    Random boots = new Random(1);
    double boot = Seconds.of(model.boot());
    Scaler scaler =
        new SizerAlone(
            world,
            new Sizer(settings, tuning),
            view,
            () -> boots.nextDouble() < slowBootShare ? 10 * boot : boot);
    while (!world.over()) {
      scaler.tick();
      world.sleep(ofSeconds(1));
    }
    return world.finish();
  }
}
