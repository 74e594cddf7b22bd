package dev.queueautoscale.host.session;

import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A process that a request to stop is sent to.
 *
 * @param wrapper whether it would die of the request without passing it on, as a plain shell does
 */
record MainProcess(ProcessId id, boolean wrapper) {
  private static final Pattern BASH = Pattern.compile(".*/bash( \\(deleted\\))?");

  private static final int SIGXCPU = 24;

  /** Bash with an EXIT trap catches every fatal signal, even this rare one, only to die of it. */
  static MainProcess of(ProcessStat process, Signal stop) {
    return new MainProcess(
        process.id(),
        !process.catches(stop.number())
            || (process.catches(SIGXCPU)
                && BASH.matcher(Proc.link(process.pid(), "exe")).matches()));
  }

  /**
   * The main processes now: those of {@code before} that live, and what a dead wrapper left.
   *
   * @param asked whether they have had their signal, after which a handler that is reset says
   *     nothing
   */
  static List<MainProcess> succeeding(
      List<MainProcess> before, List<ProcessStat> session, boolean asked, Signal stop) {
    Map<ProcessId, MainProcess> known =
        before.stream().collect(Collectors.toMap(MainProcess::id, main -> main));
    Set<ProcessId> alive = session.stream().map(ProcessStat::id).collect(Collectors.toSet());
    // One that handled the signal has told its children, or means them to finish.
    List<MainProcess> dead = before.stream().filter(main -> !alive.contains(main.id())).toList();
    boolean wrapperDied = !dead.isEmpty() && dead.stream().allMatch(MainProcess::wrapper);
    List<ProcessStat> heirs = wrapperDied ? heirs(session) : List.of();
    return session.stream()
        .filter(process -> known.containsKey(process.id()) || heirs.contains(process))
        .map(
            process ->
                asked ? known.getOrDefault(process.id(), of(process, stop)) : of(process, stop))
        .toList();
  }

  private static List<ProcessStat> heirs(List<ProcessStat> session) {
    Set<Long> pids = session.stream().map(ProcessStat::pid).collect(Collectors.toSet());
    List<ProcessStat> orphans =
        session.stream().filter(process -> !pids.contains(process.parent())).toList();
    return upstream(orphans);
  }

  /** In {@code worker | tee log}, stopping tee would kill the worker; it ends with its input. */
  static List<ProcessStat> upstream(List<ProcessStat> siblings) {
    List<ProcessStat> upstream =
        siblings.stream()
            .filter(process -> !Proc.link(process.pid(), "fd/0").startsWith("pipe:"))
            .toList();
    return upstream.isEmpty() ? siblings : upstream;
  }
}
