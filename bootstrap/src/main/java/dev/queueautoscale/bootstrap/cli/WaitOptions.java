package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.bootstrap.remote.Wait;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command whose effect takes a while. */
final class WaitOptions {
  @Option(
      names = "--wait",
      description =
          "Return only when it has taken effect on every host, and exit 1 if it does not.")
  boolean wanted;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "Wait no longer than this, as in 90s or 10m.")
  private @Nullable Duration timeout;

  void until(Remote remote, Wait.Condition condition, Terminal terminal) throws IOException {
    new Wait(remote::summary, new SystemClock(), line -> terminal.err().println(Text.plain(line)))
        .until(condition, Optional.ofNullable(timeout));
  }

  boolean isOn() {
    return wanted || timeout != null;
  }
}
