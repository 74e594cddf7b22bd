package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.sim.world.World;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/**
 * A model of KEDA feeding the Kubernetes HPA with its default behaviour, not the products: one
 * worker per five waiting or running jobs.
 */
public final class HpaRule implements Scaler {
  private static final double JOBS_PER_SLOT = 5;
  private static final int SYNC_TICKS = 15;
  private static final double TOLERANCE = 0.1;

  /** The five minutes over which the highest wish holds a scale-down back. */
  private static final int SYNCS_REMEMBERED = 20;

  private final World world;
  private final WorkerSettings bounds;
  private final Deque<Integer> wishes = new ArrayDeque<>();
  private long ticks;

  public HpaRule(World world, WorkerSettings bounds) {
    this.world = world;
    this.bounds = bounds;
  }

  @Override
  public void tick() {
    world.resize(bounds.clamp(ticks++ % SYNC_TICKS == 0 ? sync(world.workers()) : world.workers()));
  }

  private int sync(int have) {
    double exact =
        (double) (world.backlog() + world.inFlight()) / (JOBS_PER_SLOT * bounds.concurrency());
    int wish = have > 0 && Math.abs(exact / have - 1) <= TOLERANCE ? have : (int) Math.ceil(exact);
    wishes.add(wish);
    if (wishes.size() > SYNCS_REMEMBERED) {
      wishes.remove();
    }
    if (wish <= have) {
      return Math.min(have, Collections.max(wishes));
    }
    // From zero KEDA starts one; from there the HPA adds four or doubles.
    return have == 0 ? 1 : Math.min(wish, Math.max(2 * have, have + 4));
  }
}
