package dev.queueautoscale.bootstrap.config;

import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.yaml.Section;
import dev.queueautoscale.bootstrap.yaml.Value;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code queues} and {@code groups}. */
final class WorkloadsReader {
  static final int MOST_QUEUES = 10_000;
  private static final Pattern NAME = Pattern.compile("[^\\p{Cc}]{1,200}");
  private static final String A_NAME =
      "a name of 1 to 200 characters, none of them a control character";

  /** A workload as far as sizing needs it, and the block that has the rest. */
  record Declared(
      String name,
      Workload.Kind kind,
      List<String> queues,
      WorkloadSettings settings,
      Section section) {}

  private WorkloadsReader() {}

  static List<Declared> read(Section root, SettingsReader reader, WorkloadSettings defaults) {
    Map<String, Declared> declared = new LinkedHashMap<>();
    Map<String, Section> queues = root.block("queues").namedBlocks();
    Map<String, Section> groups = root.block("groups").namedBlocks();
    if (queues.size() + groups.size() > MOST_QUEUES) {
      root.problem("may have at most " + MOST_QUEUES + " queues and groups");
      Stream.concat(queues.values().stream(), groups.values().stream()).forEach(Section::skipAll);
      return List.of();
    }
    queues.forEach(
        (name, section) ->
            declared.put(
                name,
                new Declared(
                    name,
                    Workload.Kind.QUEUE,
                    List.of(name),
                    reader.read(section, defaults),
                    section)));
    groups.forEach(
        (name, section) -> {
          if (declared.putIfAbsent(
                  name,
                  new Declared(
                      name,
                      Workload.Kind.GROUP,
                      members(section),
                      reader.read(section, defaults),
                      section))
              != null) {
            section.problem("has the name of a queue; give the group another");
            section.skipAll();
          }
        });
    declared.values().stream()
        .filter(each -> !NAME.matcher(each.name()).matches())
        .forEach(each -> each.section().problem("must have " + A_NAME));
    return List.copyOf(declared.values());
  }

  private static List<String> members(Section group) {
    String example = "queues: [reports, exports]";
    Value queues = group.get("queues").required(example);
    if (queues.isEmptyList()) {
      queues.problem("must name at least one queue, as in " + example);
    }
    return queues.list(example).stream()
        .flatMap(
            item ->
                item
                    .parsed(A_NAME, text -> Optional.of(text).filter(NAME.asMatchPredicate()))
                    .stream())
        .toList();
  }
}
