package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.plan.WorkerStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the stores say of this host's workers, by pid and by port. */
final class WorkerStatuses {
  private final Map<Long, List<WorkerStatus>> byPid = new HashMap<>();
  private final Map<Integer, WorkerStatus> byPort = new HashMap<>();
  private final Set<String> withConnections = new HashSet<>();

  private final Set<Integer> popPorts = new HashSet<>();

  WorkerStatuses(Map<String, List<WorkerStatus>> byWorkload) {
    byWorkload.forEach((workload, statuses) -> statuses.forEach(status -> add(workload, status)));
  }

  private void add(String workload, WorkerStatus status) {
    if (status.role() == WorkerStatus.Role.POP_CONNECTION) {
      status.port().ifPresent(popPorts::add);
    } else if (status.port().isPresent()) {
      // Another host's connection may have the same port, and a job must not be missed.
      byPort.merge(status.port().getAsInt(), status, (one, other) -> one.busy() ? one : other);
      withConnections.add(workload);
    } else {
      byPid.computeIfAbsent(status.pid(), pid -> new ArrayList<>()).add(status);
    }
  }

  List<WorkerStatus> ofProcesses(List<Long> pids) {
    return byPid.isEmpty()
        ? List.of()
        : pids.stream().flatMap(pid -> byPid.getOrDefault(pid, List.of()).stream()).toList();
  }

  List<WorkerStatus> ofPorts(Set<Integer> ports) {
    return ports.isEmpty()
        ? List.of()
        : ports.stream().flatMap(port -> Stream.ofNullable(byPort.get(port))).toList();
  }

  boolean hasConnectionsOf(String workload) {
    return withConnections.contains(workload);
  }

  Set<Integer> popPorts() {
    return popPorts;
  }
}
