package dev.queueautoscale.sim.world;

import dev.queueautoscale.sim.trace.Trace;
import java.util.ArrayList;
import java.util.List;

/** The course of a run, in at most {@link #POINTS} points however long it is. */
public final class Timeline {
  public static final int POINTS = 600;

  /** One stretch: its mean arrivals a second and workers, and its longest wait. */
  public record Stretch(double second, double rate, double workers, double oldestAge) {}

  private final double stretch;
  private final List<Stretch> points = new ArrayList<>();
  private double openedAt;
  private long arrivedBefore;
  private double workerTicks;
  private int ticks;
  private double oldest;

  public Timeline(Trace trace) {
    stretch = Math.max(1, Math.ceil(trace.lastArrival() / (POINTS - 1)));
  }

  public void note(World world) {
    workerTicks += world.workers();
    ticks++;
    oldest = Math.max(oldest, world.oldestAge());
    if (world.seconds() - openedAt >= stretch && points.size() < POINTS) {
      points.add(
          new Stretch(
              world.seconds(),
              (double) (world.arrived() - arrivedBefore) / (world.seconds() - openedAt),
              workerTicks / ticks,
              oldest));
      openedAt = world.seconds();
      arrivedBefore = world.arrived();
      workerTicks = 0;
      ticks = 0;
      oldest = 0;
    }
  }

  public List<Stretch> points() {
    return List.copyOf(points);
  }
}
