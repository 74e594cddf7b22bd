package dev.queueautoscale.domain.count;

import java.util.List;

/**
 * Works out the waits of the jobs that left between two readings. Times are Unix seconds.
 *
 * @param lag how far the source's counts may be behind
 * @param followed whether ages or a count show the line move; if not, its jobs may only seem old
 */
record Leaving(double from, double to, double slaSeconds, double lag, boolean followed) {
  private static final int MOST_SAMPLES = 20;

  /** A job that came and went between two readings was most likely taken at once. */
  private static final double UNSEEN_WAIT = 0.1;

  /** The {@code seen} ones are taken to have left in order, evenly spread over the time. */
  Pickups of(List<Arrival> seen, long unseen) {
    double all = (double) (seen.stream().mapToLong(Arrival::jobs).sum() + unseen);
    Pickups pickups = Pickups.NONE;
    double at = from;
    for (Arrival arrival : seen) {
      double until = at + (to - from) * (double) arrival.jobs() / all;
      pickups = pickups.plus(of(arrival, at - arrival.earliest(), until - arrival.latest()));
      at = until;
    }
    long possiblyLate = to - from + lag > slaSeconds ? unseen : 0;
    return unseen == 0
        ? pickups
        : pickups.plus(
            new Pickups(unseen, 0, 0, possiblyLate, Waits.NONE.with(unseen, UNSEEN_WAIT)));
  }

  /** Jobs that left unnoticed while their arrival was at the front. */
  Pickups of(long jobs, Front front) {
    double shortest = Math.min(front.firstAge(), front.lastAge()) - (to - from);
    double longest = Math.max(front.firstAge(), front.lastAge()) + (to - from);
    return spread(jobs, front.firstAge(), front.lastAge(), shortest, longest);
  }

  private Pickups of(Arrival arrival, double firstWait, double lastWait) {
    double longest = arrival.orEarlier() ? Double.MAX_VALUE : to - arrival.earliest();
    return spread(arrival.jobs(), firstWait, lastWait, from - arrival.latest(), longest);
  }

  private Pickups spread(
      long jobs, double firstWait, double lastWait, double shortest, double longest) {
    long samples = Math.min(jobs, MOST_SAMPLES);
    Waits waits = Waits.NONE;
    long late = 0;
    for (long i = 0; i < samples; i++) {
      long alike = jobs * (i + 1) / samples - jobs * i / samples;
      double wait = firstWait + (lastWait - firstWait) * ((double) i + 0.5) / (double) samples;
      waits = waits.with(alike, Math.max(0, wait));
      late += wait > slaSeconds ? alike : 0;
    }
    return new Pickups(
        jobs,
        followed && shortest - lag > slaSeconds ? jobs : 0,
        late,
        longest + lag > slaSeconds ? jobs : 0,
        waits);
  }
}
