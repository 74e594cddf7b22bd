package dev.queueautoscale.host.session;

import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the worker itself among the processes that its command has started. */
final class Wrappers {
  /**
   * Programs that only run another, but would swallow its signal, double it, or kill it soon after.
   */
  private static final Pattern KNOWN =
      Pattern.compile(
          "((\\S*/)?(node|php)[\\d.]* (-\\S+ )*)?(\\S*/)?"
              + "(npm|npx|yarn|pnpm|tsx|nodemon|cross-env|dotenvx?|env-cmd|composer|make|time|timeout|flock|tini|dumb-init|runuser|su|sudo|setsid|(uv|pdm|go|dotnet) run)"
              + "(-cli)?(-[\\d.]+)?(\\.[cm]?js|\\.phar)?( |$)");

  private static final Pattern SHELL =
      Pattern.compile(".*/(sh|[bd]?ash|[zk]sh|busybox)( \\(deleted\\))?");
  private static final Pattern ONE_COMMAND = Pattern.compile("\\S+ -c [^;&|\\n]*");

  private static final Pattern PHP = Pattern.compile(".*/php[\\d.]*");
  private static final int SIGCONT = 18;

  /** Each list is in order from the top. */
  record Chain(List<ProcessStat> wrappers, List<ProcessStat> workers) {}

  private final Signal stop;
  private final Optional<Pattern> program;
  private final Optional<Pattern> pool;

  Wrappers(StopPlan plan) {
    this.stop = plan.signal();
    this.program = plan.program().map(Pattern::compile);
    this.pool = plan.horses().map(horses -> Pattern.compile(horses.pool()));
  }

  Chain below(List<ProcessStat> tops, ProcessTable table) {
    Chain chain = new Chain(new ArrayList<>(), new ArrayList<>());
    Deque<ProcessStat> next = new ArrayDeque<>(tops);
    while (!next.isEmpty()) {
      ProcessStat process = next.remove();
      List<ProcessStat> wrapped = wrappedBy(process, table);
      (wrapped.isEmpty() ? chain.workers() : chain.wrappers()).add(process);
      next.addAll(wrapped);
    }
    return chain;
  }

  /** The children through which the worker is reached, or none if this process is the worker. */
  private List<ProcessStat> wrappedBy(ProcessStat process, ProcessTable table) {
    List<ProcessStat> children = table.childrenOf(process.pid());
    if (children.isEmpty() || !children.stream().allMatch(Wrappers::maySignal)) {
      return List.of();
    }
    String line = Proc.commandLine(process.pid());
    if (KNOWN.matcher(line).lookingAt() || isPool(process)) {
      return MainProcess.upstream(children);
    }
    boolean shell = isShell(process);
    boolean handles = !MainProcess.of(process, stop).wrapper();
    if (handles && !shell) {
      return List.of();
    }
    List<ProcessStat> towardsProgram =
        children.stream().filter(child -> leadsToProgram(child, line, table)).toList();
    if (!towardsProgram.isEmpty()) {
      return towardsProgram;
    }
    return handles || isProgram(process) ? List.of() : MainProcess.upstream(children);
  }

  /**
   * One that gets the signal before it has started its worker may swallow it, and then start the
   * worker.
   */
  MainProcess asMain(ProcessStat process) {
    boolean early = isKnown(process) || (program.isPresent() && isShell(process));
    return early ? new MainProcess(process.id(), true) : MainProcess.of(process, stop);
  }

  boolean hasStartedWorker(ProcessStat wrapper, ProcessTable table) {
    List<ProcessStat> wrapped = wrappedBy(wrapper, table);
    return !wrapped.isEmpty()
        && (isKnown(wrapper) || table.withDescendants(wrapped).stream().anyMatch(this::isProgram));
  }

  private static boolean isKnown(ProcessStat process) {
    return KNOWN.matcher(Proc.commandLine(process.pid())).lookingAt();
  }

  /** A fork has its parent's command line, and is no worker of its own. */
  private boolean leadsToProgram(ProcessStat child, String parentsLine, ProcessTable table) {
    return program.isPresent()
        && table.withDescendants(List.of(child)).stream()
            .anyMatch(each -> isProgram(each) && !Proc.commandLine(each.pid()).equals(parentsLine));
  }

  /** Whether it is the framework's own worker, by its command line. */
  boolean isProgram(ProcessStat process) {
    return program.isPresent()
        && program.get().matcher(Proc.commandLine(process.pid())).find()
        && !isShell(process);
  }

  /**
   * PHP catches the signal only to die of it. With its handlers set up, its worker also catches
   * SIGCONT.
   */
  boolean lacksHandler(ProcessStat worker) {
    return MainProcess.of(worker, stop).wrapper()
        || (program.isPresent()
            && !worker.catches(SIGCONT)
            && PHP.matcher(Proc.link(worker.pid(), "exe")).matches());
  }

  boolean knowsProgram() {
    return program.isPresent();
  }

  /**
   * Whether a wrapper is suspended while its worker stops. Left to run, it might start another, or
   * clean up under the job. One that reads the worker's output must go on doing so.
   */
  boolean isHeld(ProcessStat wrapper) {
    return isPool(wrapper) || (isShell(wrapper) && !readsAPipe(wrapper));
  }

  /** Whether a wrapper has nothing left to do once its worker has ended. */
  boolean endsByItself(ProcessStat wrapper) {
    return !isHeld(wrapper) || ONE_COMMAND.matcher(Proc.commandLine(wrapper.pid())).matches();
  }

  private boolean isPool(ProcessStat process) {
    if (pool.isEmpty() || !isProgram(process)) {
      return false;
    }
    String line = Proc.commandLine(process.pid());
    return pool.get().matcher(line).find()
        && !KNOWN.matcher(line).lookingAt()
        && !line.equals(Proc.commandLine(process.parent()));
  }

  private static boolean readsAPipe(ProcessStat shell) {
    return Proc.descriptors(shell.pid()).getOrDefault("3", "").startsWith("pipe:");
  }

  private static boolean isShell(ProcessStat process) {
    return SHELL.matcher(Proc.link(process.pid(), "exe")).matches();
  }

  /** Behind {@code sudo}, a manager that isn't root can reach the worker only through it. */
  private static boolean maySignal(ProcessStat process) {
    return Accounts.ownUid() == 0
        || Proc.owner(process.pid()).orElse(Accounts.ownUid()) == Accounts.ownUid();
  }
}
