package dev.queueautoscale.bootstrap.trial;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.proc.OutsideProcesses;
import dev.queueautoscale.sim.trial.Supervisor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Counts another supervisor's workers as the operator says: by a pattern, or by numbers that
 * outrank it.
 */
public final class Beside implements OutsideWorkers, Supervisor {
  private static final Pattern COUNT = Pattern.compile("(?:(?<queue>.+)=)?(?<workers>\\d{1,5})");
  private static final String EVERY_QUEUE = "";
  private static final int MOST_NAMED = 10;

  private final Optional<OutsideProcesses> processes;
  private final Map<String, Integer> told = new HashMap<>();
  private final Set<String> announced = new HashSet<>();
  private final ConsoleLog log;

  public Beside(Optional<String> pattern, List<String> counts, Catalog catalog, ConsoleLog log) {
    for (String count : counts) {
      Matcher match = COUNT.matcher(count.strip());
      String queue =
          match.matches()
              ? Objects.requireNonNullElse(match.group("queue"), EVERY_QUEUE)
              : EVERY_QUEUE;
      if (!match.matches() || (!queue.isEmpty() && catalog.find(queue).isEmpty())) {
        throw new BadInputException(
            "--beside-workers takes a number, or a queue or group of the config and a number, as in emails=4; not '"
                + count
                + "'");
      }
      told.put(queue, Integer.valueOf(match.group("workers")));
    }
    try {
      this.processes = pattern.map(OutsideProcesses::new);
    } catch (PatternSyntaxException e) {
      throw new BadInputException("--beside is not a regular expression: " + e.getDescription());
    }
    this.log = log;
  }

  boolean given() {
    return processes.isPresent() || !told.isEmpty();
  }

  @Override
  public Map<String, Integer> count(List<Workload> workloads) {
    Map<String, Integer> found = new HashMap<>();
    processes.ifPresent(matching -> found.putAll(matching.count(workloads)));
    announce(workloads, found);
    for (Workload workload : workloads) {
      told(workload.name()).ifPresent(workers -> found.put(workload.name(), workers));
    }
    return found;
  }

  /** A wrong pattern must show now, and not after a day. */
  private void announce(List<Workload> workloads, Map<String, Integer> found) {
    List<String> fresh =
        workloads.stream()
            .map(Workload::name)
            .filter(name -> found.containsKey(name) && told(name).isEmpty() && announced.add(name))
            .toList();
    List<String> matched =
        fresh.stream()
            .filter(name -> found.getOrDefault(name, 0) > 0)
            .map(name -> name + "=" + found.get(name))
            .toList();
    List<String> unmatched =
        fresh.stream().filter(name -> found.getOrDefault(name, 0) == 0).toList();
    if (!matched.isEmpty()) {
      log.note("--beside finds these workers: " + listed(matched));
    }
    if (!unmatched.isEmpty()) {
      log.warn(
          "--beside finds no worker of "
              + listed(unmatched)
              + " on this host; if some are running, compare it with `ps -eo args`, or give --beside-workers");
    }
  }

  private static String listed(List<String> names) {
    String more = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
    return names.stream().limit(MOST_NAMED).collect(joining(", ")) + more;
  }

  private Optional<Integer> told(String workload) {
    return Optional.ofNullable(told.getOrDefault(workload, told.get(EVERY_QUEUE)));
  }

  @Override
  public boolean counted(String workload) {
    return processes.isPresent() || told(workload).isPresent();
  }

  @Override
  public OptionalDouble workerMemoryMb(String workload) {
    return processes
        .map(matching -> matching.workerMemoryMb(workload))
        .orElse(OptionalDouble.empty());
  }
}
