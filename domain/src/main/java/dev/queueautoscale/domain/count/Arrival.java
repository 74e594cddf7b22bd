package dev.queueautoscale.domain.count;

/**
 * Waiting jobs that arrived between two moments, in Unix seconds.
 *
 * @param orEarlier whether they were found waiting, with nothing to say for how long
 */
public record Arrival(double earliest, double latest, long jobs, boolean orEarlier) {
  Arrival of(long fewer) {
    return new Arrival(earliest, latest, fewer, orEarlier);
  }

  Arrival notBefore(double moment) {
    return new Arrival(moment, latest, jobs, false);
  }

  Arrival notAfter(double moment) {
    return new Arrival(earliest, Math.max(earliest, Math.min(latest, moment)), jobs, orEarlier);
  }

  Arrival and(Arrival next) {
    return new Arrival(earliest, next.latest, jobs + next.jobs, orEarlier || next.orEarlier);
  }
}
