package dev.queueautoscale.drivers.api;

import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.application.workload.StopPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of {@code driver}, and the ways of each one's workers. */
public enum Driver {
  REDIS_LIST,
  REDIS_STREAM,
  LARAVEL_REDIS,
  LARAVEL_DATABASE,
  SIDEKIQ,
  CELERY,
  BULLMQ,
  RQ,
  SQL,
  COMMAND;

  public static final String PLACEHOLDER = "{queue}";

  public boolean isLaravel() {
    return this == LARAVEL_REDIS || this == LARAVEL_DATABASE;
  }

  /** Whether whatever looks like one of its queues surely is one. */
  public boolean isFramework() {
    return isLaravel() || Set.of(SIDEKIQ, CELERY, BULLMQ, RQ).contains(this);
  }

  public StopPlan stop() {
    return switch (this) {
      case SIDEKIQ ->
          new StopPlan(
              Optional.of(
                  new StopPlan.Quiet(
                      Signal.TSTP,
                      "sidekiq .*\\[\\d+ of \\d+ busy]",
                      "sidekiq .*\\[0 of \\d+ busy] stopping",
                      ofSeconds(30),
                      ofSeconds(30))),
              Signal.TERM,
              false);
      case RQ -> new StopPlan(Optional.empty(), Signal.TERM, true);
      default -> StopPlan.TERM;
    };
  }

  /** Puts a pool's queues into a command, in the way that this driver's workers take several. */
  public List<String> expand(List<String> command, List<String> queues) {
    List<String> expanded = new ArrayList<>();
    String previous = "";
    for (String argument : command) {
      boolean alone = argument.equals(PLACEHOLDER);
      if (this == SIDEKIQ && alone && Set.of("-q", "--queue").contains(previous)) {
        // To Sidekiq, "-q a,b" is the queue a with a weight of b.
        expanded.remove(expanded.size() - 1);
        for (String queue : queues) {
          expanded.addAll(List.of(previous, queue));
        }
      } else if (this == SIDEKIQ
          ? alone || argument.matches("(-q|--queue=)\\{queue}.*")
          : alone && !isLaravel() && this != CELERY) {
        queues.forEach(queue -> expanded.add(argument.replace(PLACEHOLDER, queue)));
      } else {
        expanded.add(joined(withinALine(argument, queues), queues));
      }
      previous = argument;
    }
    return expanded;
  }

  /** For a command that is one line for a shell. */
  private String withinALine(String argument, List<String> queues) {
    if ((this != SIDEKIQ && this != RQ) || !argument.contains(" ")) {
      return argument;
    }
    return Pattern.compile("(?<= )(?:(?:-q|--queue)[ =]?)?\\{queue}(?=[ ;]|$)")
        .matcher(argument)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    queues.stream()
                        .map(queue -> match.group().replace(PLACEHOLDER, queue))
                        .collect(joining(" "))));
  }

  public static String joined(String text, List<String> queues) {
    return text.replace(PLACEHOLDER, String.join(",", queues));
  }
}
