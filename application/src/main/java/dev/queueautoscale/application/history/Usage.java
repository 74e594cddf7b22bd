package dev.queueautoscale.application.history;

/**
 * What a pool was sized for and what it cost, summed over time.
 *
 * @param savedWorkerMs against {@code workers.max}, while it was neither late nor short of room
 * @param forecastMilliJobs the arrivals that were forecast for {@code forecastMs}
 */
public record Usage(long workerMs, long savedWorkerMs, long forecastMilliJobs, long forecastMs) {
  public static final Usage NONE = new Usage(0, 0, 0, 0);

  Usage plus(Usage other) {
    return new Usage(
        workerMs + other.workerMs,
        savedWorkerMs + other.savedWorkerMs,
        forecastMilliJobs + other.forecastMilliJobs,
        forecastMs + other.forecastMs);
  }
}
