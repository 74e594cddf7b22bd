package dev.queueautoscale.host.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.Account;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.host.proc.Proc;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks up this host's users, each once. */
public final class Accounts {
  private static final Duration TIMEOUT = ofSeconds(10);

  private static final long OWN_UID = Proc.owner(ProcessHandle.current().pid()).orElse(-1);

  private final Map<String, Optional<Account>> known = new HashMap<>();

  /** The manager's own, or -1 on a system that has none. */
  public static long ownUid() {
    return OWN_UID;
  }

  /** By name or number. It asks {@code getent}, which also knows the users of LDAP and the like. */
  public Optional<Account> find(String user) {
    return known.computeIfAbsent(user, Accounts::lookUp);
  }

  private static Optional<Account> lookUp(String user) {
    WorkerCommand getent =
        new WorkerCommand(List.of("getent", "passwd", user), Path.of("/"), Map.of());
    if (new HostProgramRunner().run(List.of(getent), TIMEOUT).get(0)
            instanceof ProgramRunner.Exited exited
        && exited.code() == 0) {
      String[] entry = new String(exited.output(), UTF_8).split(":", -1);
      return Optional.of(
          new Account(entry[0], Long.parseLong(entry[2]), Long.parseLong(entry[3]), entry[5]));
    }
    return Optional.empty();
  }
}
