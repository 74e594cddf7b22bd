package dev.queueautoscale.host.load;

import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessStat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The host's limits on processes and threads. The manager must stay below them: Java needs a new
 * thread even to hear a signal.
 */
public final class ProcessLimit {
  /** Left for the manager's own threads. */
  private static final int RESERVE = 10;

  private static final Pattern OWN_LIMIT = Pattern.compile("Max processes +(\\d+)");
  private static final Pattern CGROUP = Pattern.compile("(?m)^\\d+:(pids|):(.*)$");

  private final long self = ProcessHandle.current().pid();

  /**
   * The {@code ulimit -u} under which workers can't use up the reserve, if there is such a limit.
   */
  public Optional<Long> forWorkers() {
    Matcher limit = OWN_LIMIT.matcher(Proc.text(self, "limits"));
    return limit.find()
        ? Optional.of(Math.max(1, Long.parseLong(limit.group(1)) - RESERVE))
        : Optional.empty();
  }

  /** The limit that leaves no room for another worker, if one does. */
  public Optional<String> reached() throws IOException {
    long most = forWorkers().orElse(Long.MAX_VALUE);
    // Root is exempt, and counting is slow, so the whole host's figure comes first.
    if (Accounts.ownUid() != 0 && hostThreads() >= most && ownThreads() >= most) {
      return Optional.of(
          "this user has nearly all the processes that ulimit -u allows; raise that");
    }
    Matcher cgroup = CGROUP.matcher(Proc.text(self, "cgroup"));
    while (cgroup.find()) {
      Path directory = Path.of("/sys/fs/cgroup", cgroup.group(1), cgroup.group(2));
      if (number(directory.resolve("pids.max")).orElse(Long.MAX_VALUE)
              - number(directory.resolve("pids.current")).orElse(0L)
          <= RESERVE) {
        return Optional.of(
            "the cgroup has nearly all the processes that it may; raise TasksMax, or the container's pids limit");
      }
    }
    return Optional.empty();
  }

  private static long hostThreads() throws IOException {
    return Long.parseLong(
        Files.readString(Path.of("/proc/loadavg")).replaceFirst("(?s).*/(\\d+) .*", "$1"));
  }

  private static long ownThreads() throws IOException {
    OptionalLong me = OptionalLong.of(Accounts.ownUid());
    return Proc.scan().all().stream()
        .filter(process -> Proc.owner(process.pid()).equals(me))
        .mapToLong(ProcessStat::threads)
        .sum();
  }

  private static Optional<Long> number(Path file) {
    try {
      return Optional.of(Long.valueOf(Files.readString(file).strip()));
    } catch (IOException | NumberFormatException e) {
      // It has no such controller, or the limit is "max".
      return Optional.empty();
    }
  }
}
