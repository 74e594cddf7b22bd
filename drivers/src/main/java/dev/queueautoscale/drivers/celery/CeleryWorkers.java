package dev.queueautoscale.drivers.celery;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Celery's workers, on any broker. */
record CeleryWorkers(Broker broker) implements WorkerType {
  /** Before kombu 5.3.2, a worker on Redis that stops never reads the answer to its last pop. */
  private static final Duration POP_TIMEOUT = ofSeconds(1);

  /** The default of the transport option {@code wait_time_seconds}. */
  private static final Duration SQS_POLL = ofSeconds(10);

  /** The fork that runs the scheduler would always look busy. */
  private static final String WITHOUT_BEAT = "^(?!.*\\bworker\\b.* (-E?BE?|--beat)\\b).*celery";

  @Override
  public boolean isFramework() {
    return true;
  }

  @Override
  public int concurrency(WorkerApp app) {
    return app.flags().number("-c", "--concurrency").orElse(1.0).intValue();
  }

  @Override
  public boolean schedulesJobs(Flags command) {
    // Before that word, -B is the interpreter's own option.
    List<String> words = command.words();
    return new Flags(words.subList(words.indexOf("worker") + 1, words.size())).has("-B", "--beat");
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    return Flags.of(
            app.flags().words().stream()
                .map(word -> word.replaceFirst("^-Q(?=[^=])", "-Q "))
                .toList())
        .value("-Q", "--queues")
        .map(names -> List.of(names.split(",")))
        .orElse(List.of());
  }

  @Override
  public List<String> expand(List<String> command, List<String> queues) {
    return Placeholder.joined(NodeName.madeUnique(command, queues), queues);
  }

  @Override
  public StopPlan stopPlan() {
    StopPlan plan = StopPlan.TERM.to("\\bcelery\\b.* worker( |$)|\\bceleryd\\b");
    // SQS carries no heartbeats, and on RabbitMQ it would take a queue of our own to hear them.
    return switch (broker) {
      case REDIS -> plan.betweenPops(POP_TIMEOUT);
      case RABBITMQ -> plan.preforking(WITHOUT_BEAT);
      case SQS -> plan.preforking(WITHOUT_BEAT).betweenLongPolls(SQS_POLL);
    };
  }

  @Override
  public Set<Signal> stopSignals() {
    return Set.of(Signal.TERM, Signal.INT);
  }

  @Override
  public JobSigns jobSigns() {
    return new JobSigns(Optional.empty(), Optional.empty(), broker == Broker.REDIS, false);
  }

  @Override
  public void check(CommandCheck check) {
    Flags flags = check.flags();
    check.refuseOptions("detaches the worker from its manager", "-D", "--detach");
    check.refuseIf(
        flags.runs("celery") && flags.has("multi"),
        "uses celery multi, which detaches its workers; write "
            + CommandCheck.line(usualCommand(check.command().directory())));
    check.warnIf(
        flags.has("--pidfile")
            && !String.join(" ", check.written())
                .matches("(?s).*--pidfile[ =]\\S*(\\{slot}|%[np]).*"),
        "with one --pidfile for all, only the first worker starts; drop it, or put {slot} in it");
    check.warnIf(
        broker == Broker.REDIS && flags.has("--without-heartbeat"),
        "with --without-heartbeat, a busy worker looks like an idle one, and may be drained in a long job; drop it");
    check.warnIf(
        flags.has("--without-mingle"),
        "with --without-mingle, a new worker doesn't learn which tasks are revoked, and runs them; drop it if you revoke any");
    check.refuseIf(
        "SIGQUIT".equals(check.environment().get("REMAP_SIGTERM")),
        "has REMAP_SIGTERM=SIGQUIT in its environment, so a worker drops its job when asked to stop; unset it");
    check.warnIf(
        schedulesJobs(flags),
        "with --beat, periodic tasks fire once for each worker, and one worker is always kept; run celery beat by itself");
    check.warnIf(
        flags.runs("celery") && flags.number("-c", "--concurrency").isEmpty(),
        "without --concurrency, each worker forks a process for every CPU; pass it");
    check.warnIf(
        flags.has("--autoscale"),
        "--autoscale makes two autoscalers chase each other; use --concurrency");
    check.warnIf(
        !flags.has("--disable-prefetch") && flags.number("--prefetch-multiplier").orElse(4.0) != 1,
        "workers prefetch jobs, by default 4 for each slot, which new workers then can't take; pass --prefetch-multiplier=1, or --disable-prefetch on Celery 5.6");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    String app = new CeleryProject(directory).module().orElse("app");
    return List.of(
        "celery",
        "-A",
        app,
        "worker",
        "--concurrency=1",
        "--prefetch-multiplier=1",
        "-Q",
        "{queue}");
  }

  @Override
  public String usualQueue() {
    return "celery";
  }
}
