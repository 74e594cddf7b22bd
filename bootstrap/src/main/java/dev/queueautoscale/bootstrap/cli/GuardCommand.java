package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.bootstrap.daemon.GuardDuty;
import dev.queueautoscale.host.state.StateDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Started by the manager's guard shells, never by people. */
@Command(name = "guard", hidden = true)
final class GuardCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "STATE_DIRECTORY")
  private Path directory = Path.of("");

  @Parameters(index = "1", arity = "0..1", paramLabel = "WORKER")
  private @Nullable String worker;

  @Override
  public Integer call() throws IOException {
    GuardDuty duty = new GuardDuty(new StateDirectory(directory));
    if (worker == null) {
      duty.drainAll();
    } else {
      duty.stopOne(worker);
    }
    return 0;
  }
}
