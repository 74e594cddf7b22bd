package dev.queueautoscale.application.samples;

/** Where pickup times and spawn latencies are kept. */
public record SampleStores(SampleStore pickups, SampleStore spawns) implements AutoCloseable {
  @Override
  public void close() {
    pickups.close();
    spawns.close();
  }
}
