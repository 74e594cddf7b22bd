package dev.queueautoscale.config;

import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads {@code schedules}. */
final class SchedulesReader {
  private static final String EXAMPLE =
      "schedules: [{days: [mon-fri], from: \"08:00\", to: \"18:00\", timezone: Europe/Oslo, min: 4}]";
  private static final Pattern TIME =
      Pattern.compile("([01]?\\d|2[0-3]|24(?=:00$)):([0-5]\\d)(?::00)?");

  private SchedulesReader() {}

  /** Absent if the block has none of its own. */
  static Optional<List<Schedule>> read(Section section) {
    List<Schedule> schedules =
        section.blocks("schedules", EXAMPLE).stream()
            .flatMap(block -> schedule(block).stream())
            .toList();
    return section.get("schedules").isSet() ? Optional.of(schedules) : Optional.empty();
  }

  private static Optional<Schedule> schedule(Section block) {
    Value listed = block.get("days");
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    listed
        .list("days: [mon-fri, sun]")
        .forEach(
            item ->
                days.addAll(
                    item.parsed(
                            "a day such as mon, or a range such as mon-fri", SchedulesReader::days)
                        .orElse(List.of(DayOfWeek.MONDAY))));
    LocalTime from = time(block.get("from"));
    LocalTime to = time(block.get("to"));
    ZoneId zone =
        block
            .get("timezone")
            .required("timezone: Europe/Oslo")
            .parsed("a time zone's name, such as Europe/Oslo or UTC", SchedulesReader::zone)
            .orElse(ZoneOffset.UTC);
    return block.validated(
        () ->
            new Schedule(
                listed.isSet() ? days : EnumSet.allOf(DayOfWeek.class),
                from,
                to,
                zone,
                block.get("min").integer(),
                block.get("max").integer()));
  }

  private static LocalTime time(Value value) {
    return value
        .parsed(
            "a time of day from 00:00 to 24:00",
            text ->
                Optional.of(TIME.matcher(text))
                    .filter(Matcher::matches)
                    .map(
                        time ->
                            LocalTime.of(
                                Integer.parseInt(time.group(1)) % 24,
                                Integer.parseInt(time.group(2)))))
        .orElse(LocalTime.MIDNIGHT);
  }

  /** Only names: an offset or an abbreviation would not follow daylight saving. */
  private static Optional<ZoneId> zone(String name) {
    return ZoneId.getAvailableZoneIds().stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .map(ZoneId::of);
  }

  private static Optional<List<DayOfWeek>> days(String text) {
    int dash = text.indexOf('-');
    return day(dash < 0 ? text : text.substring(0, dash))
        .flatMap(
            first ->
                day(text.substring(dash + 1))
                    .map(
                        last ->
                            IntStream.rangeClosed(
                                    0, Math.floorMod(last.getValue() - first.getValue(), 7))
                                .mapToObj(first::plus)
                                .toList()));
  }

  private static Optional<DayOfWeek> day(String text) {
    String name = text.strip().toUpperCase(Locale.ROOT);
    return Stream.of(DayOfWeek.values())
        .filter(day -> name.length() >= 3 && day.name().startsWith(name))
        .findFirst();
  }
}
