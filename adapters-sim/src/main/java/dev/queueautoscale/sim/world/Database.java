package dev.queueautoscale.sim.world;

/**
 * Something that all jobs share, and that serves only so many at full speed.
 *
 * @param thrash past that, it also does less in all: 1 / (1 + thrash) as much at twice as many
 */
public record Database(int jobs, double thrash) implements Contention {
  @Override
  public double slowdown(double second, int running) {
    double crowding = Math.max(1, (double) running / jobs);
    return crowding * (1 + thrash * (crowding - 1));
  }
}
