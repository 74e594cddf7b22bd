package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.World;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;

/**
 * The product's sizing without the manager around it, which is quicker and can be tuned. With
 * counters it also learns of each boot, as from a framework whose workers report in.
 */
public final class SizerAlone implements Scaler {
  private final World world;
  private final Sizer sizer;
  private final View view;
  private final DoubleSupplier bootSeconds;
  private Optional<SizingState> state = Optional.empty();

  public SizerAlone(World world, Sizer sizer, View view, DoubleSupplier bootSeconds) {
    this.world = world;
    this.sizer = sizer;
    this.view = view;
    this.bootSeconds = bootSeconds;
  }

  @Override
  public void tick() {
    decide();
  }

  /** Resizes the pool, in which draining workers count against the maximum. */
  public Decision decide() {
    boolean inside = view == View.COUNTERS;
    OptionalInt booting = inside ? OptionalInt.of(world.booting()) : OptionalInt.empty();
    WorkerCounts workers =
        new WorkerCounts(world.workers(), world.draining(), 0, booting, OptionalInt.empty());
    Samples samples =
        inside ? new Samples(List.of(), List.of(), Optional.of(world.boots(1))) : Samples.NONE;
    Sizer.Result result =
        sizer.size(
            state,
            new Observation(world.now(), "jobs", workers, Optional.of(world.read(view)), samples));
    state = result.state();
    int target = result.decision().target();
    while (world.workers()
        < Math.min(target, sizer.settings().workers().max() - world.draining())) {
      world.start(bootSeconds.getAsDouble());
    }
    world.resize(Math.min(world.workers(), target));
    return result.decision();
  }
}
