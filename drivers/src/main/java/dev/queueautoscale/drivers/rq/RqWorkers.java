package dev.queueautoscale.drivers.rq;

import dev.queueautoscale.application.workload.JobSigns;
import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** RQ's workers, which fork a process for each job. */
final class RqWorkers implements WorkerType {
  private static final String URL_VARIABLE = "RQ_REDIS_URL";
  private static final Pattern STOCK = Pattern.compile("(^|/| (-m|exec|run) )rq worker");
  private static final Set<String> WITHOUT_A_VALUE =
      Set.of("--with-scheduler", "-s", "--burst", "-b", "--verbose", "-v", "--quiet", "-q");
  private static final Set<String> WITH_A_VALUE =
      Set.of(
          "--url",
          "-u",
          "--config",
          "-c",
          "--name",
          "-n",
          "--num-workers",
          "--worker-class",
          "-w",
          "--path",
          "-P",
          "--max-jobs");

  @Override
  public boolean isFramework() {
    return true;
  }

  @Override
  public int concurrency(WorkerApp app) {
    Flags command = app.flags();
    return command.has("worker-pool")
        ? command.number("-n", "--num-workers").orElse(1.0).intValue()
        : 1;
  }

  @Override
  public List<String> queuesNamed(WorkerApp app) {
    Flags command = app.flags();
    List<String> words = command.words();
    int from = Math.max(words.indexOf("worker"), words.indexOf("worker-pool"));
    List<String> queues = new ArrayList<>();
    for (int i = from + 1;
        from > 0
            && command.runs("rq")
            && i < words.size()
            && !words.get(i).matches("\\d?[;&|<>].*");
        i++) {
      String before = words.get(i - 1);
      boolean ofAnOption =
          before.startsWith("-") && !before.contains("=") && !WITHOUT_A_VALUE.contains(before);
      if (!words.get(i).startsWith("-") && !ofAnOption) {
        queues.add(words.get(i).replaceAll("[\"';]", ""));
      }
    }
    // After an option that we don't know, a queue can't be told from its value.
    boolean sure =
        words.stream()
            .skip(from + 1L)
            .filter(word -> word.startsWith("-") && !word.contains("="))
            .allMatch(word -> WITHOUT_A_VALUE.contains(word) || WITH_A_VALUE.contains(word));
    if (from > 0 && queues.isEmpty() && takesTheDefault(app)) {
      queues.add("default");
    }
    return sure ? queues : List.of();
  }

  /**
   * A file of settings, or an app's own {@code manage.py rq}, may name queues where the command
   * doesn't.
   */
  private static boolean takesTheDefault(WorkerApp app) {
    return STOCK.matcher(String.join(" ", app.flags().words())).find()
        && !app.flags().has("--config", "-c")
        && !app.environment().containsKey("RQ_CONFIG");
  }

  @Override
  public List<String> expand(List<String> command, List<String> queues) {
    return Placeholder.separate(
        command.stream().map(word -> Placeholder.separateInLine(word, queues)).toList(), queues);
  }

  /**
   * RQ drops a job that it has popped but not yet marked itself busy with. An idle worker also
   * keeps its pop open while it waits for its scheduler to end.
   */
  @Override
  public StopPlan stopPlan() {
    return StopPlan.TERM
        .to("\\brq(\\.cli)? worker|\\brqworker\\b|^rq:worker:")
        .minding(new StopPlan.Horses("worker-pool"));
  }

  @Override
  public Set<Signal> stopSignals() {
    return Set.of(Signal.TERM, Signal.INT);
  }

  @Override
  public JobSigns jobSigns() {
    return new JobSigns(Optional.empty(), Optional.empty(), true, true);
  }

  @Override
  public void check(CommandCheck check) {
    Flags flags = check.flags();
    boolean knowsRedis =
        flags.has("--url", "-u", "--config", "-c")
            || check.environment().containsKey(URL_VARIABLE)
            || check.environment().containsKey("RQ_CONFIG");
    check.warnIf(
        flags.runs("rq") && !knowsRedis,
        "nothing tells rq where Redis is, so it will use localhost:6379; set RQ_REDIS_URL in env");
    check.warnIf(
        flags.has("--burst", "-b"),
        "--burst makes idle workers exit, only to be replaced; drop it");
    check.warnIf(
        flags.runs("rq") && flags.has("worker") && !flags.has("--with-scheduler", "-s"),
        "without --with-scheduler, scheduled and retried jobs never run");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("rq", "worker", "--with-scheduler", "{queue}");
  }

  @Override
  public Optional<String> urlVariable() {
    return Optional.of(URL_VARIABLE);
  }
}
