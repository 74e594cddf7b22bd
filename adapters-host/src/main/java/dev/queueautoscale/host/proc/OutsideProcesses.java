package dev.queueautoscale.host.proc;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.workload.Workload;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Counts another supervisor's workers on this host by their command lines. It only looks. */
public final class OutsideProcesses implements OutsideWorkers {
  public static final String PLACEHOLDER = "{queue}";

  private final String pattern;
  private final Map<String, Double> workerMemoryMb = new HashMap<>();

  /**
   * The {@code pattern} is a regular expression, in which the placeholder is any of a workload's
   * queues.
   */
  public OutsideProcesses(String pattern) {
    this.pattern = pattern;
    compile(List.of("queue"));
  }

  @Override
  public Map<String, Integer> count(List<Workload> workloads) {
    Pattern anyQueue = Pattern.compile(pattern.replace(PLACEHOLDER, ".*"));
    Map<ProcessStat, String> candidates = new HashMap<>();
    ProcessTable table;
    double pageMb;
    try {
      table = Proc.scan();
      pageMb = Proc.pageMb();
      // This process has the pattern in its own command line, and so may the shells above it.
      Set<Long> own = new HashSet<>();
      for (var up = Optional.of(ProcessHandle.current()); up.isPresent(); up = up.get().parent()) {
        own.add(up.get().pid());
      }
      for (ProcessStat process : table.all()) {
        String line = Proc.commandLine(process.pid());
        if (!own.contains(process.pid()) && anyQueue.matcher(line).find()) {
          candidates.put(process, line);
        }
      }
    } catch (IOException e) {
      return Map.of();
    }
    Map<String, Integer> counts = new HashMap<>();
    workerMemoryMb.clear();
    for (Workload workload : workloads) {
      Pattern its = compile(workload.queues());
      List<ProcessStat> matching =
          candidates.keySet().stream()
              .filter(process -> its.matcher(candidates.getOrDefault(process, "")).find())
              .toList();
      Set<Long> pids = matching.stream().map(ProcessStat::pid).collect(Collectors.toSet());
      // A wrapper or a forking worker shows more than once.
      List<ProcessStat> workers =
          matching.stream().filter(process -> !pids.contains(process.parent())).toList();
      counts.put(workload.name(), workers.size());
      if (!workers.isEmpty()) {
        long pages =
            table.withDescendants(workers).stream().mapToLong(ProcessStat::residentPages).sum();
        workerMemoryMb.put(workload.name(), pageMb * (double) pages / workers.size());
      }
    }
    return counts;
  }

  /** The mean resident memory of those last counted, with their children. */
  public OptionalDouble workerMemoryMb(String workload) {
    Double known = workerMemoryMb.get(workload);
    return known == null ? OptionalDouble.empty() : OptionalDouble.of(known);
  }

  private Pattern compile(List<String> queues) {
    String any = queues.stream().map(Pattern::quote).collect(joining("|"));
    String wholeName = "(?<![\\w.:@+-])(?:" + any + ")(?![\\w.:@+-])";
    return Pattern.compile(pattern.replace(PLACEHOLDER, wholeName));
  }
}
