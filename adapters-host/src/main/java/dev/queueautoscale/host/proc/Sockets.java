package dev.queueautoscale.host.proc;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the TCP connections of processes. */
public final class Sockets {
  private static final Pattern ROW =
      Pattern.compile("(?m)^ *\\d+: \\w+:(\\w+)(?: +\\S+){7} +(\\d+) ");

  private Sockets() {}

  public static Set<Integer> localPorts(List<Long> pids) {
    Set<String> open = new HashSet<>();
    pids.forEach(pid -> open.addAll(Proc.descriptors(pid).values()));
    Set<Integer> ports = new HashSet<>();
    for (String table : pids.isEmpty() ? List.<String>of() : List.of("net/tcp", "net/tcp6")) {
      Matcher row = ROW.matcher(Proc.text(pids.get(0), table));
      while (row.find()) {
        if (open.contains("socket:[" + row.group(2) + "]")) {
          ports.add(Integer.parseInt(row.group(1), 16));
        }
      }
    }
    return ports;
  }
}
