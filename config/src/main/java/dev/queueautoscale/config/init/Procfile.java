package dev.queueautoscale.config.init;

import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.Origin;
import dev.queueautoscale.drivers.api.importing.Program;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The programs in a Procfile: a name and a line for the shell each. */
final class Procfile {
  private static final Pattern ENTRY = Pattern.compile("([\\w.-]+)\\s*:\\s*(\\S.*)");

  private Procfile() {}

  static List<ListedProgram> programs(Path file, Program app) {
    Map<String, ListedProgram> programs = new LinkedHashMap<>();
    List<String> lines = TextFile.read(file).lines().map(String::strip).toList();
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      if (line.isEmpty() || line.startsWith("#") || line.startsWith("//")) {
        continue;
      }
      Origin place = Origin.of(file).at(at + 1);
      TextFile.requireText(line, place);
      Matcher entry = ENTRY.matcher(line);
      if (!entry.matches()) {
        throw place.problem("must be NAME: COMMAND on one line, as in a Procfile, or a # comment");
      }
      Program program =
          app.from(new Origin(file, at + 1, entry.group(1)))
              .withWords(List.of("bash", "-c", ConfigText.literal(entry.group(2))));
      programs.put(entry.group(1), new ListedProgram(program, true, List.of()));
    }
    return List.copyOf(programs.values());
  }
}
