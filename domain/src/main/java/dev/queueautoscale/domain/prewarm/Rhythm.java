package dev.queueautoscale.domain.prewarm;

import static dev.queueautoscale.domain.tuning.Constant.LEAST_SHARE_OF_PEAK;
import static dev.queueautoscale.domain.tuning.Constant.MOST_OVER_SECOND;
import static dev.queueautoscale.domain.tuning.Constant.PERIODS_CONSULTED;
import static dev.queueautoscale.domain.tuning.Constant.SURGE_DRIFT;

import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Arrivals at one resolution, and the period found in them.
 *
 * @param bins jobs per bin, oldest first, up to the one before {@code openBin}
 * @param openBin the number of the bin being filled, counted from the epoch
 * @param period in bins; 0 if there is none
 * @param threshold the jobs in a bin above which a prediction is a surge
 */
public record Rhythm(
    int binSeconds,
    List<Double> bins,
    long openBin,
    double open,
    int period,
    double threshold,
    Trust trust) {
  static final int MOST_BINS = 960;

  /** The search is quadratic in the bins, so it runs only once in this many. */
  private static final int BINS_PER_SEARCH = 4;

  public Rhythm {
    bins = List.copyOf(bins);
  }

  static Rhythm of(int binSeconds) {
    return new Rhythm(binSeconds, List.of(), 0, 0, 0, 0, Trust.FULL);
  }

  Rhythm next(Arrivals came, Duration lead, Tuning tuning) {
    Rhythm current = advancedTo(came.at().getEpochSecond() / binSeconds, tuning);
    double expected = current.surge(came.at(), Duration.ZERO, tuning) * came.seconds();
    boolean warmed = trust.actedOn(tuning) > 0 && current.surge(came.at(), lead, tuning) > 0;

    // Warm workers hide the very load that they were started for. Taking it to be as it was keeps
    // the period in the history; whether it still comes is for trust to find out.
    double jobs =
        warmed && !came.certain()
            ? current.bin(current.openBin - current.period) * came.seconds() / binSeconds
            : came.jobs();
    return new Rhythm(
        binSeconds,
        current.bins,
        current.openBin,
        current.open + jobs,
        current.period,
        current.threshold,
        expected > 0 ? current.trust.during(expected, came) : current.trust.settled(tuning));
  }

  /** The highest rate, in jobs a second, foretold for the next {@code lead}; 0 unless a surge. */
  double surge(Instant now, Duration lead, Tuning tuning) {
    if (period == 0) {
      return 0;
    }
    int drift = (int) Math.ceil(tuning.of(SURGE_DRIFT) * period);
    long from = now.getEpochSecond() / binSeconds - drift;
    long to = Math.min(from + period, now.plus(lead).getEpochSecond() / binSeconds + drift);
    // The highest of the last few periods, provided that a second one had a surge too.
    double highest = 0;
    double second = 0;
    for (int back = 1; back <= tuning.of(PERIODS_CONSULTED); back++) {
      double peak = 0;
      for (long bin = from; bin <= to; bin++) {
        peak = Math.max(peak, bin(bin - (long) back * period));
      }
      second = Math.max(second, Math.min(highest, peak));
      highest = Math.max(highest, peak);
    }
    return second > threshold
        ? Math.min(highest, tuning.of(MOST_OVER_SECOND) * second) / binSeconds
        : 0;
  }

  private double bin(long number) {
    long index = bins.size() - (openBin - number);
    return index >= 0 && index < bins.size() ? bins.get((int) index) : 0;
  }

  private Rhythm advancedTo(long bin, Tuning tuning) {
    if (bin == openBin) {
      return this;
    }
    if (bin < openBin || bin - openBin >= MOST_BINS) {
      return new Rhythm(binSeconds, List.of(), bin, 0, 0, 0, Trust.FULL);
    }
    // Arrivals that ended a gap in the readings are spread over it.
    List<Double> next = new ArrayList<>(bins);
    next.addAll(
        Collections.nCopies(
            (int) (bin - openBin),
            Math.rint(10 * Math.max(0, open) / (double) (bin - openBin)) / 10));
    List<Double> kept = next.subList(Math.max(0, next.size() - MOST_BINS), next.size());
    if (bin / BINS_PER_SEARCH == openBin / BINS_PER_SEARCH) {
      return new Rhythm(binSeconds, kept, bin, 0, period, threshold, trust);
    }
    return new Rhythm(
        binSeconds, kept, bin, 0, Periods.find(kept, tuning), threshold(kept, tuning), trust);
  }

  private static double threshold(List<Double> bins, Tuning tuning) {
    double[] sorted = bins.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    double usual = sorted[sorted.length / 2];
    double peak = sorted[(sorted.length - 1) * 99 / 100];
    return Math.max(usual + 2 * Math.sqrt(usual), tuning.of(LEAST_SHARE_OF_PEAK) * peak);
  }
}
