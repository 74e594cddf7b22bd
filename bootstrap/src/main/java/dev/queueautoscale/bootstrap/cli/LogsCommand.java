package dev.queueautoscale.bootstrap.cli;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.host.state.KeptOutputReader;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "logs",
    header = "Prints the latest output of this host's workers, also of those that have exited.",
    description = "Run it as the manager's user. Secrets are masked, as in the log.")
final class LogsCommand extends Subcommand {
  private static final Duration POLL = ofMillis(250);

  @Parameters(paramLabel = "QUEUE|PID", description = "A queue or group, or one worker.")
  private String subject = "";

  @Option(
      names = {"-f", "--follow"},
      description = "Go on printing new lines, until Ctrl-C.")
  private boolean follow;

  @Override
  public Integer call() throws IOException {
    StateDirectory state = cli().config().home().state();
    KeptOutputReader reader = KeptOutputReader.ofWorkload(state, subject);
    List<String> lines = reader.newLines();
    boolean isPid = lines.isEmpty() && subject.matches("\\d{1,9}");
    if (isPid) {
      reader = KeptOutputReader.ofWorker(state, Long.parseLong(subject));
      lines = reader.newLines();
    }
    if (lines.isEmpty()) {
      requireKnown(isPid);
      warn("no output of " + subject + " has been kept on this host");
    }
    lines.forEach(terminal().out()::println);
    BooleanSupplier stop = follow ? terminal().trapSignals().apply(false).stop() : () -> true;
    // A reader that has gone, as head does, ends it too.
    while (!stop.getAsBoolean() && !terminal().out().checkError()) {
      new SystemClock().sleep(POLL);
      reader.newLines().forEach(terminal().out()::println);
    }
    return 0;
  }

  private void requireKnown(boolean isPid) throws IOException {
    try (Remote remote = cli().remote()) {
      if (!isPid) {
        Optional<ClusterSummary> summary = remote.summaryIfAny();
        Cli.requireLocal(subject, summary);
        cli().workloadMax(subject, summary);
        return;
      }
      require(
          remote.workers().stream()
              .anyMatch(each -> subject.equals(String.valueOf(each.worker().pid()))),
          "no worker has the pid " + subject + ", and no output of one has been kept; see workers");
    }
  }
}
