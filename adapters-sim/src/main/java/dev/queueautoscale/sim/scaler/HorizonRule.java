package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.sim.world.World;

/**
 * A model of Laravel Horizon's auto balance on one queue, not the product: every three seconds, one
 * worker more while jobs wait, and else one fewer.
 */
public final class HorizonRule implements Scaler {
  private static final int COOLDOWN_TICKS = 3;

  private final World world;
  private final WorkerSettings bounds;
  private long ticks;

  public HorizonRule(World world, WorkerSettings bounds) {
    this.world = world;
    this.bounds = bounds;
  }

  @Override
  public void tick() {
    int step = world.backlog() > 0 ? 1 : -1;
    world.resize(bounds.clamp(world.workers() + (ticks++ % COOLDOWN_TICKS == 0 ? step : 0)));
  }
}
