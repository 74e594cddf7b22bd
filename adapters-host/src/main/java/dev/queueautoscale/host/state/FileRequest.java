package dev.queueautoscale.host.state;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.time.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Lets another process ask the running manager for something, through the state directory. The
 * asker leaves a file, which the manager removes once its reply is written.
 */
public final class FileRequest<T> {
  /** The manager's summary, or else why it has none. */
  public record Status(Optional<ClusterSummary> summary, String problem) {}

  /** This host's live workers, which its manager knows even while there is no summary. */
  public record Workers(String managerId, String host, Instant at, List<WorkerReport> workers) {}

  /** Why the config was rejected, if it was. */
  public record Reload(Optional<String> rejection) {}

  private final Path wanted;
  private final Path reply;
  private final Class<T> type;

  private FileRequest(StateDirectory directory, String name, Class<T> type) {
    this.wanted = directory.resolve(name + ".wanted");
    this.reply = directory.resolve(name + ".json");
    this.type = type;
  }

  public static FileRequest<Status> status(StateDirectory directory) {
    return new FileRequest<>(directory, "status", Status.class);
  }

  public static FileRequest<Workers> workers(StateDirectory directory) {
    return new FileRequest<>(directory, "live-workers", Workers.class);
  }

  public static FileRequest<Reload> reload(StateDirectory directory) {
    return new FileRequest<>(directory, "reload", Reload.class);
  }

  /** The manager's side: replies if anybody is asking. */
  public void serve(Supplier<T> answer) {
    try {
      if (Files.exists(wanted)) {
        byte[] asker = Files.readAllBytes(wanted);
        StateFiles.write(reply, answer.get());
        // Whoever has asked meanwhile needs an answer that was begun after the question.
        if (Arrays.equals(asker, Files.readAllBytes(wanted))) {
          Files.delete(wanted);
        }
      }
    } catch (IOException e) {
      // The asker's timeout reports it.
    }
  }

  /** The asker's side. Empty if the manager does not reply in time. */
  public Optional<T> ask(Duration timeout, Clock clock) throws IOException {
    StateFiles.writeText(wanted, UUID.randomUUID().toString());
    Instant deadline = clock.now().plus(timeout);
    while (Files.exists(wanted)) {
      if (clock.now().isAfter(deadline)) {
        return Optional.empty();
      }
      clock.sleep(ofMillis(20));
    }
    return StateFiles.read(reply, type);
  }
}
