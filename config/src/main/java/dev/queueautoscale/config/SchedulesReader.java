package dev.queueautoscale.config;

import static java.lang.Integer.parseInt;
import static java.util.stream.Collectors.toSet;

import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Setting;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads {@code schedules}. */
public final class SchedulesReader {
  private static final Key<List<Section>> SCHEDULES =
      Key.block("schedules", "Other bounds for parts of the week.")
          .list(
              "[{days: [mon-fri], from: \"08:00\", to: \"18:00\", timezone: Europe/Oslo, min: 4}]");
  private static final Key<Set<DayOfWeek>> DAYS =
      Key.parsed(
              "days",
              "The days on which it begins. Default: all.",
              "a day such as mon, or a range such as mon-fri",
              SchedulesReader::days)
          .list("[mon-fri, sun]")
          .map(ranges -> ranges.stream().flatMap(List::stream).collect(toSet()));
  private static final Key<LocalTime> FROM = timeKey("from", "When it begins.");
  private static final Key<LocalTime> TO = timeKey("to", "The next day, if not after from.");
  private static final Key<ZoneId> TIMEZONE =
      Key.parsed(
              "timezone",
              "Whose clock it follows.",
              "a time zone's name, such as Europe/Oslo or UTC",
              SchedulesReader::zone)
          .required("Europe/Oslo");
  private static final Key<Integer> MIN = Key.integer(Schedule.MIN, "Replaces workers.min.");
  private static final Key<Integer> MAX = Key.integer(Schedule.MAX, "Replaces workers.max.");
  private static final Pattern TIME =
      Pattern.compile("([01]?\\d|2[0-3]|24(?=:00$)):([0-5]\\d)(?::00)?");

  private SchedulesReader() {}

  /** Absent if the block has none of its own. */
  static Optional<List<Schedule>> read(Section section) {
    return section
        .blocks(SCHEDULES)
        .map(blocks -> blocks.stream().flatMap(block -> schedule(block).stream()).toList());
  }

  public static List<Setting> settingsOf(Schedule schedule) {
    return Section.settingsOf(
        blank -> {
          blank.get(DAYS, schedule.days());
          blank.get(FROM, schedule.from());
          blank.get(TO, schedule.to());
          blank.get(TIMEZONE, schedule.zone());
          blank.find(MIN, schedule.min());
          blank.find(MAX, schedule.max());
        });
  }

  private static Optional<Schedule> schedule(Section in) {
    Set<DayOfWeek> days = new HashSet<>(in.get(DAYS, Set.of()));
    if (days.isEmpty() && !in.value(DAYS).isEmptyList()) {
      days.addAll(List.of(DayOfWeek.values()));
    }
    LocalTime from = in.get(FROM, LocalTime.MIDNIGHT);
    LocalTime to = in.get(TO, LocalTime.MIDNIGHT);
    ZoneId zone = in.get(TIMEZONE, ZoneOffset.UTC);
    OptionalInt none = OptionalInt.empty();
    return in.validated(
        () -> new Schedule(days, from, to, zone, in.find(MIN, none), in.find(MAX, none)));
  }

  private static Key<LocalTime> timeKey(String name, String meaning) {
    return Key.parsed(name, meaning, "a time of day from 00:00 to 24:00", SchedulesReader::time);
  }

  private static Optional<LocalTime> time(String text) {
    Matcher time = TIME.matcher(text);
    return time.matches()
        ? Optional.of(LocalTime.of(parseInt(time.group(1)) % 24, parseInt(time.group(2))))
        : Optional.empty();
  }

  /** Only names: an offset or an abbreviation would not follow daylight saving. */
  private static Optional<ZoneId> zone(String name) {
    return ZoneId.getAvailableZoneIds().stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .map(ZoneId::of);
  }

  private static Optional<List<DayOfWeek>> days(String text) {
    String[] ends = text.split("-", 2);
    Optional<DayOfWeek> first = day(ends[0]);
    Optional<DayOfWeek> last = day(ends[ends.length - 1]);
    if (first.isEmpty() || last.isEmpty()) {
      return Optional.empty();
    }
    int more = Math.floorMod(last.get().getValue() - first.get().getValue(), 7);
    return Optional.of(IntStream.rangeClosed(0, more).mapToObj(first.get()::plus).toList());
  }

  private static Optional<DayOfWeek> day(String text) {
    String name = text.strip().toUpperCase(Locale.ROOT);
    return Stream.of(DayOfWeek.values())
        .filter(day -> name.length() >= 3 && day.name().startsWith(name))
        .findFirst();
  }
}
