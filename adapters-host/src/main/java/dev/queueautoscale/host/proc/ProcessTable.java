package dev.queueautoscale.host.proc;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The host's live processes at one moment. */
public final class ProcessTable {
  private final Map<Long, ProcessStat> byPid = new HashMap<>();
  private final Map<Long, List<ProcessStat>> bySession = new HashMap<>();

  private final Map<Long, List<ProcessStat>> byParent = new HashMap<>();

  void add(ProcessStat process) {
    byPid.put(process.pid(), process);
    byParent.computeIfAbsent(process.parent(), parent -> new ArrayList<>()).add(process);
    bySession.computeIfAbsent(process.session(), session -> new ArrayList<>()).add(process);
  }

  public Optional<ProcessStat> get(long pid) {
    return Optional.ofNullable(byPid.get(pid));
  }

  public List<ProcessStat> childrenOf(long pid) {
    return byParent.getOrDefault(pid, List.of());
  }

  /** What {@link #sessionOf} knows a process's session by, even if its founder has gone. */
  public ProcessId leaderOf(ProcessStat process) {
    return get(process.session()).map(ProcessStat::id).orElse(new ProcessId(process.session(), -1));
  }

  public Collection<ProcessStat> all() {
    return byPid.values();
  }

  /** The processes of the session that {@code leader} founded, whether or not it still lives. */
  public List<ProcessStat> sessionOf(ProcessId leader) {
    ProcessStat holder = byPid.get(leader.pid());
    if (holder != null && !holder.id().equals(leader)) {
      // The kernel reuses a pid only once its session is empty.
      return List.of();
    }
    if (holder != null && holder.session() != leader.pid()) {
      // Just started, and yet to call setsid.
      return List.of(holder);
    }
    return bySession.getOrDefault(leader.pid(), List.of());
  }

  public List<ProcessStat> withDescendants(List<ProcessStat> processes) {
    Set<ProcessStat> family = new LinkedHashSet<>(processes);
    Deque<ProcessStat> parents = new ArrayDeque<>(processes);
    while (!parents.isEmpty()) {
      byParent.getOrDefault(parents.remove().pid(), List.of()).stream()
          .filter(family::add)
          .forEach(parents::add);
    }
    return List.copyOf(family);
  }
}
