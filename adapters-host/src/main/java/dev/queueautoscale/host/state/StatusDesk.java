package dev.queueautoscale.host.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.time.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** Lets another process ask the running manager what it sees, through the state directory. */
public final class StatusDesk {
  private static final Duration TIMEOUT = ofSeconds(10);

  /** The manager's answer: its summary, or else why it has none. */
  public record Reply(Optional<ClusterSummary> summary, String problem) {}

  private final Path wanted;
  private final Path reply;

  public StatusDesk(StateDirectory directory) {
    wanted = directory.resolve("status.wanted");
    reply = directory.resolve("status.json");
  }

  /** The manager's side: replies if anybody is asking. */
  public void serve(Supplier<Reply> status) {
    try {
      if (Files.exists(wanted)) {
        StateFiles.write(reply, status.get());
        Files.deleteIfExists(wanted);
      }
    } catch (IOException e) {
      // The asker's timeout reports it; the loop must go on.
    }
  }

  /** The asker's side. Empty if the manager does not reply in time. */
  public Optional<Reply> ask(Clock clock) throws IOException {
    Files.writeString(wanted, "");
    Instant deadline = clock.now().plus(TIMEOUT);
    while (Files.exists(wanted)) {
      if (clock.now().isAfter(deadline)) {
        return Optional.empty();
      }
      clock.sleep(ofMillis(20));
    }
    return StateFiles.read(reply, Reply.class);
  }
}
