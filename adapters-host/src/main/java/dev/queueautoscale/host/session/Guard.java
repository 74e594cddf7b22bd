package dev.queueautoscale.host.session;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Small shells that wait for the manager to fail, and only then start the JVM that stops workers.
 * They cost a megabyte while all is well.
 */
public final class Guard {
  /** Its input ends without a line when the manager dies; a successor then has ten seconds. */
  private static final String AFTER_DEATH = "read -r _ || { sleep 10; exec \"$@\"; }";

  /** Runs until its file, which holds a deadline in seconds of uptime, is removed or runs out. */
  private static final String AFTER_DEADLINE =
      """
      file=$1; shift
      while read -r deadline <"$file"; do
        IFS=. read -r now _ </proc/uptime
        [ "$now" -lt "$deadline" ] || exec "$@"
        sleep 1
      done
      """;

  private final Sessions sessions;
  private final List<String> command;
  private @Nullable Process watching;

  /**
   * The {@code command} stops all workers if no manager holds the lock or, given the name of one
   * worker as a further argument, that worker whatever the manager does.
   */
  public Guard(Sessions sessions, List<String> command) {
    this.sessions = sessions;
    this.command = command;
  }

  void watchManager() throws IOException {
    if (watching == null || !watching.isAlive()) {
      watching = sessions.start(script(AFTER_DEATH, command));
    }
  }

  /** The command that watches one worker's deadline. */
  List<String> deadlineWatch(Path deadlineFile, String worker) {
    List<String> arguments = new ArrayList<>(command);
    arguments.add(0, deadlineFile.toString());
    arguments.add(worker);
    return script(AFTER_DEADLINE, arguments);
  }

  /** The script gets its {@code arguments} as data. */
  private static List<String> script(String script, List<String> arguments) {
    return Stream.concat(
            Stream.of("/bin/sh", "-c", script, "queue-autoscale-guard"), arguments.stream())
        .toList();
  }

  /** With workers left, the guard takes this for the manager's death and awaits a successor. */
  void release(boolean workersLeft) {
    if (watching != null) {
      try (OutputStream input = watching.getOutputStream()) {
        if (!workersLeft) {
          input.write('\n');
        }
      } catch (IOException e) {
        // It has ended already.
      }
    }
  }
}
