package dev.queueautoscale.host.proc;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The host's live processes at one moment. */
public final class ProcessTable {
  private final Map<Long, ProcessStat> byPid = new HashMap<>();
  private final Map<Long, List<ProcessStat>> bySession = new HashMap<>();

  void add(ProcessStat process) {
    byPid.put(process.pid(), process);
    bySession.computeIfAbsent(process.session(), session -> new ArrayList<>()).add(process);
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
}
