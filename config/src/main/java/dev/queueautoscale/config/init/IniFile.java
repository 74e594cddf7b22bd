package dev.queueautoscale.config.init;

import dev.queueautoscale.drivers.api.importing.Origin;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * INI as Python reads it, which Java's libraries don't: they take the indented rest of a value for
 * a new key, and keep no line numbers.
 */
final class IniFile {
  private static final Pattern COMMENT = Pattern.compile("(?:^|\\s)[;#].*");
  private static final Pattern HEADER = Pattern.compile("\\[([^]]+)].*");
  private static final Pattern SETTING = Pattern.compile("([\\w.-]+)\\s*[=:]\\s*(.*)");

  /** A value, with the place of its key. */
  record Value(String text, Origin origin) {}

  /** Its keys are in lower case. */
  record Section(String title, Origin origin, Map<String, Value> values) {}

  private IniFile() {}

  /** Adds a file's sections to the others. Of a repeated key, the last counts. */
  static void read(Path file, Map<String, Section> sections) {
    List<String> lines = TextFile.read(file).lines().map(IniFile::withoutComment).toList();
    Optional<Section> section = Optional.empty();
    int next = 0;
    while (next < lines.size()) {
      String line = lines.get(next++);
      Origin origin = Origin.of(file).at(next);
      TextFile.requireText(line, origin);
      Matcher header = HEADER.matcher(line.strip());
      Matcher setting = SETTING.matcher(line.strip());
      if (header.matches()) {
        String title = header.group(1).strip();
        section =
            Optional.of(
                sections.computeIfAbsent(
                    title, any -> new Section(title, origin, new LinkedHashMap<>())));
      } else if (setting.matches()) {
        StringBuilder value = new StringBuilder(setting.group(2));
        while (next < lines.size() && continues(lines.get(next), line)) {

          value.append(lines.get(next).isBlank() ? "" : "\n").append(lines.get(next++).strip());
        }
        TextFile.requireText(value.toString(), origin);
        section
            .orElseThrow(
                () -> origin.problem("has a setting before any section, such as [program:worker]"))
            .values()
            .put(
                setting.group(1).toLowerCase(Locale.ROOT),
                new Value(value.toString().strip(), origin));
      } else if (!line.isBlank()) {
        throw origin.problem(
            "is neither [section] nor key=value; indent a line that continues a value");
      }
    }
  }

  private static String withoutComment(String line) {
    return COMMENT.matcher(line).replaceFirst("");
  }

  private static boolean continues(String line, String first) {
    return line.isBlank() || indent(line) > indent(first);
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }
}
