package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.proc.OutsideProcesses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Counts another supervisor's workers as the operator says: by a pattern, or by numbers that
 * outrank it.
 */
final class BesideOptions {
  private static final Pattern COUNT = Pattern.compile("(?:(?<queue>.+)=)?(?<workers>\\d{1,5})");

  private BesideOptions() {}

  static OutsideWorkers of(Optional<String> pattern, List<String> counts, Catalog catalog) {
    Map<String, Integer> told = new HashMap<>();
    for (String count : counts) {
      Matcher match = COUNT.matcher(count.strip());
      String queue = match.matches() ? Objects.requireNonNullElse(match.group("queue"), "") : "";
      if (!match.matches() || (!queue.isEmpty() && catalog.find(queue).isEmpty())) {
        throw new BadInputException(
            "--beside-workers takes a number, or a queue of the config and a number, as in emails=4; not '"
                + count
                + "'");
      }
      told.put(queue, Integer.valueOf(match.group("workers")));
    }
    OutsideWorkers processes = pattern.map(BesideOptions::byPattern).orElse(OutsideWorkers.NONE);
    return workloads -> {
      Map<String, Integer> found = new HashMap<>(processes.count(workloads));
      for (Workload workload : workloads) {
        Optional.ofNullable(told.getOrDefault(workload.name(), told.get("")))
            .ifPresent(workers -> found.put(workload.name(), workers));
      }
      return found;
    };
  }

  private static OutsideWorkers byPattern(String pattern) {
    try {
      return new OutsideProcesses(pattern);
    } catch (PatternSyntaxException e) {
      throw new BadInputException("--beside is not a regular expression: " + e.getDescription());
    }
  }
}
