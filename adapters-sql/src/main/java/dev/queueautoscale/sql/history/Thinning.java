package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.Retention;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** Deletes what is too old, and sooner while the file is near its size: detail first, then days. */
final class Thinning {
  private static final double NEARLY_FULL = 0.9;
  private static final double ROOMY = 0.75;

  /** What each step of pressure leaves of a tier's time. */
  private static final double SHORTENING = 0.9;

  /** Detail is cut to a twentieth before any hour is lost. */
  private static final int DETAIL_STEPS = 28;

  private static final int MOST_STEPS = 100;
  private static final int EVENTS_A_MEGABYTE = 400;

  private final Retention retention;
  private int pressure;
  private Instant easedAt = Instant.MIN;

  Thinning(Retention retention) {
    this.retention = retention;
  }

  void apply(Session session, Slices slices, Instant now) throws SQLException {
    slices.thin(now.getEpochSecond());
    while (expire(session, slices, now) && pressure < MOST_STEPS && used(session) > NEARLY_FULL) {
      pressure++;
    }
    if (pressure > 0 && used(session) < ROOMY && now.isAfter(easedAt.plusSeconds(60))) {
      pressure--;
      easedAt = now;
    }
  }

  private boolean expire(Session session, Slices slices, Instant now) throws SQLException {
    boolean done = slices.expire(now.getEpochSecond(), this::kept);
    Instant oldest = Instant.ofEpochSecond(slices.keptFrom());
    new Subjects(session).forgetBefore(oldest);
    long rows =
        Math.round(shortened(pressure - DETAIL_STEPS) * EVENTS_A_MEGABYTE * retention.maxMb());
    new Happenings(session).expire(oldest, rows);
    return done;
  }

  private Duration kept(Tier tier) {
    double seconds =
        tier.kept()
            .map(detail -> (double) detail.toSeconds() * shortened(pressure))
            .orElse(
                (double) Duration.ofDays(retention.keepDays()).toSeconds()
                    * shortened(pressure - DETAIL_STEPS));
    return Duration.ofSeconds(Math.round(seconds));
  }

  private static double shortened(int steps) {
    return Math.pow(SHORTENING, Math.max(0, steps));
  }

  /** The share of the allowed size. Free pages go with the commit. */
  private double used(Session session) throws SQLException {
    long bytes =
        session
            .number(
                "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size")
            .orElse(0L);
    return (double) bytes / (double) retention.maxBytes();
  }
}
