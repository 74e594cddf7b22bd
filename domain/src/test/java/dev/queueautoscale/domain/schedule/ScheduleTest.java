package dev.queueautoscale.domain.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.sizing.Feed;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScheduleTest {
  private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

  private static Schedule schedule(
      Set<DayOfWeek> days, String from, String to, OptionalInt min, OptionalInt max) {
    return new Schedule(days, LocalTime.parse(from), LocalTime.parse(to), OSLO, min, max);
  }

  /** In Oslo, 2027 skips 02:00 to 03:00 on 28 March, and repeats it on 31 October. */
  @ParameterizedTest
  @CsvSource({
    "09:00, 17:00, 2027-03-21T08:00:00Z, 480",
    "09:00, 17:00, 2027-03-28T07:00:00Z, 480",
    "22:00, 06:00, 2027-03-21T21:00:00Z, 480",
    "00:00, 00:00, 2027-03-27T23:00:00Z, 1380",
    "00:00, 00:00, 2027-10-30T22:00:00Z, 1500",
    "02:30, 04:00, 2027-03-28T01:00:00Z, 60",
    "02:15, 02:45, 2027-03-28T01:00:00Z, 30",
    "02:15, 02:45, 2027-10-31T00:15:00Z, 30"
  })
  void aSundayWindowFollowsTheWallClock(String from, String to, Instant start, int minutes) {
    Schedule schedule =
        schedule(Set.of(DayOfWeek.SUNDAY), from, to, OptionalInt.of(1), OptionalInt.empty());
    assertThat(
            IntStream.range(-2000, 3000)
                .filter(minute -> schedule.covers(start.plusSeconds(60L * minute)))
                .toArray())
        .isEqualTo(IntStream.range(0, minutes).toArray());
  }

  @ParameterizedTest
  @EnumSource
  void theFirstScheduleThatAppliesSetsTheBoundsUnderAnyStrategy(Strategy strategy) {
    // The feed starts at 09:00 in Oslo.
    Set<DayOfWeek> daily = EnumSet.allOf(DayOfWeek.class);
    Feed feed =
        new Feed(
            Feed.settings(strategy, 2, 10)
                .withSchedules(
                    List.of(
                        schedule(daily, "09:00", "10:00", OptionalInt.of(20), OptionalInt.of(30)),
                        schedule(
                            daily, "09:00", "11:00", OptionalInt.empty(), OptionalInt.of(0)))));
    assertThat(feed.see(0, 2, Feed.waiting(0, 0)).reason()).endsWith("set to 20 by a schedule");
    assertThat(feed.see(3600, 20, Feed.waiting(500, 100)).target()).isZero();
    assertThat(feed.see(7200, 0, Feed.waiting(0, 0)).target()).isBetween(2, 10);
  }
}
