package dev.queueautoscale.domain.schedule;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Collections;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/**
 * Other bounds for a pool during part of the week, by the wall clock of a time zone.
 *
 * @param days the days on which it begins
 * @param to on the next day, if not after {@code from}
 */
public record Schedule(
    Set<DayOfWeek> days,
    LocalTime from,
    LocalTime to,
    ZoneId zone,
    OptionalInt min,
    OptionalInt max) {
  public static final Bounds MIN = Bounds.atLeast("min", 0);
  public static final Bounds MAX =
      Bounds.atLeast("max", 0).withRule("must be at least min, and 0 or more");

  public Schedule {
    days = Collections.unmodifiableSet(new TreeSet<>(days));
    new Rules()
        .require(!days.isEmpty(), "days", "must name at least one day")
        .require(min.isPresent() || max.isPresent(), MIN.key(), "or max must be set")
        .check(MIN, min.orElse(0))
        .require(max.orElse(Integer.MAX_VALUE) >= Math.max(0, min.orElse(0)), MAX.key(), MAX.rule())
        .enforce();
  }

  public boolean covers(Instant moment) {
    LocalDate today = moment.atZone(zone).toLocalDate();
    return begunOn(today, moment) || begunOn(today.minusDays(1), moment);
  }

  /**
   * A time that the clocks repeat means its first occurrence, and one that they skip means the
   * moment of the skip. A window that lies wholly in the skipped hour runs just after it.
   */
  private boolean begunOn(LocalDate day, Instant moment) {
    if (!days.contains(day.getDayOfWeek())) {
      return false;
    }
    LocalDateTime opens = day.atTime(from);
    LocalDateTime closes = (to.isAfter(from) ? day : day.plusDays(1)).atTime(to);
    Instant start = instant(opens);
    Instant end =
        instant(closes).isAfter(start)
            ? instant(closes)
            : start.plus(Duration.between(opens, closes));
    return !moment.isBefore(start) && moment.isBefore(end);
  }

  private Instant instant(LocalDateTime local) {
    ZoneOffsetTransition change = zone.getRules().getTransition(local);
    return change != null && change.isGap() ? change.getInstant() : local.atZone(zone).toInstant();
  }
}
