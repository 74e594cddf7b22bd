package dev.queueautoscale.application.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** The workloads that a manager's config lets it run, by name and by pattern. */
public record RunnableWorkloads(Set<String> named, List<String> patterns, List<String> excluded) {
  public boolean covers(String workload) {
    return named.contains(workload)
        || (Glob.anyMatches(patterns, workload) && !Glob.anyMatches(excluded, workload));
  }

  /** Equal for equal sets of workloads, on any host and in any release. */
  public String digest() {
    return UUID.nameUUIDFromBytes(
            (new TreeSet<>(named) + " " + patterns + " " + excluded).getBytes(UTF_8))
        .toString();
  }
}
