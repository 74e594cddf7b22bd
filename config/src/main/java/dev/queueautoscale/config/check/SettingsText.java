package dev.queueautoscale.config.check;

import dev.queueautoscale.config.SchedulesReader;
import dev.queueautoscale.config.SettingsReader;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.keys.Setting;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Resolved settings, as a config would set them. */
final class SettingsText {
  private SettingsText() {}

  static List<String> of(WorkloadSettings settings, Plugins plugins) {
    List<String> lines = of(SettingsReader.settingsOf(settings, plugins));
    if (settings.workers().exclusive()) {
      lines.replaceAll(line -> line.startsWith("workers:") ? line + "  # exclusive" : line);
    }
    for (Schedule schedule : settings.schedules()) {
      lines.add("schedule: {" + String.join(", ", of(SchedulesReader.settingsOf(schedule))) + "}");
    }
    return lines;
  }

  /** A line for each block, and for each key that is in none. */
  static List<String> of(List<Setting> settings) {
    Map<String, List<String>> blocks = new LinkedHashMap<>();
    for (Setting setting : settings) {
      String pair = setting.key().name() + ": " + text(setting.value().orElseThrow());
      blocks.computeIfAbsent(setting.block(), block -> new ArrayList<>()).add(pair);
    }
    List<String> lines = new ArrayList<>(blocks.getOrDefault("", List.of()));
    blocks.remove("");
    blocks.forEach((block, pairs) -> lines.add(block + ": {" + String.join(", ", pairs) + "}"));
    return lines;
  }

  private static String text(Object value) {
    if (value instanceof Duration duration) {
      return Text.number(Seconds.of(duration));
    }
    if (value instanceof Double number) {
      return Text.number(number);
    }
    if (value instanceof Set<?> items) {
      return items.stream().map(SettingsText::text).toList().toString();
    }
    if (value instanceof DayOfWeek day) {
      return Names.of(day).substring(0, 3);
    }
    return value instanceof Enum<?> choice ? Names.of(choice) : value.toString();
  }
}
