package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.application.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a store's worker among those that the hosts report. */
final class ReportedOwners implements WorkerOwners {
  private record Owner(String host, List<String> queues) {}

  private final List<Member> members;
  private final List<Workload> workloads;

  /** Made when first asked for, which most sources never do. */
  private @Nullable Map<Long, List<Owner>> byPid;

  ReportedOwners(List<Member> members, List<Workload> workloads) {
    this.members = members;
    this.workloads = workloads;
  }

  @Override
  public synchronized List<String> queuesOf(WorkerStatus worker) {
    if (byPid == null) {
      byPid = index();
    }
    return byPid.getOrDefault(worker.pid(), List.of()).stream()
        .filter(owner -> worker.mayBeOn(owner.host))
        .map(Owner::queues)
        .findFirst()
        .orElse(List.of());
  }

  private Map<Long, List<Owner>> index() {
    Map<Long, List<Owner>> owners = new HashMap<>();
    for (Member member : members) {
      String host = member.heartbeat().manager().identity().host();
      for (Workload workload : workloads) {
        for (WorkerReport worker : member.heartbeat().pool(workload.name()).workers()) {
          Stream.concat(Stream.of(worker.pid()), worker.innerPids().stream())
              .forEach(
                  pid ->
                      owners
                          .computeIfAbsent(pid, key -> new ArrayList<>())
                          .add(new Owner(host, workload.queues())));
        }
      }
    }
    return owners;
  }
}
