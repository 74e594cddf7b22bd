package dev.queueautoscale.host.proc;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the TCP connections of processes. */
public final class Sockets {
  private static final Pattern ROW =
      Pattern.compile("(?m)^ *\\d+: \\w+:(\\w+) \\S+ \\w+ \\w+:(\\w+)(?: +\\S+){4} +(\\d+) ");

  private Sockets() {}

  /** For each local port, what has arrived there and has not been read. */
  public static Map<Integer, Long> unreadBytesByPort(List<Long> pids) {
    Set<String> open = new HashSet<>();
    pids.forEach(pid -> open.addAll(Proc.descriptors(pid).values()));
    Map<Integer, Long> unread = new HashMap<>();
    for (String table : pids.isEmpty() ? List.<String>of() : List.of("net/tcp", "net/tcp6")) {
      Matcher row = ROW.matcher(Proc.text(pids.get(0), table));
      while (row.find()) {
        if (open.contains("socket:[" + row.group(3) + "]")) {
          unread.put(Integer.parseInt(row.group(1), 16), Long.parseLong(row.group(2), 16));
        }
      }
    }
    return unread;
  }
}
