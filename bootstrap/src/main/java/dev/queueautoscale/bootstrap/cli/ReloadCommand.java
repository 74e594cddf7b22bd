package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.bootstrap.remote.Remote;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(
    name = "reload",
    header = "Has the manager on this host read its config again, as SIGHUP does.",
    description =
        "Run it as the manager's user. If the config is rejected, it prints the problems and exits 2, and the old config stays.")
final class ReloadCommand extends Subcommand {
  @Override
  public Integer call() throws IOException {
    Optional<String> rejection = Remote.reloadThisHost(cli().config().home());
    require(rejection.isEmpty(), "keeping the old config: " + rejection.orElse(""));
    say("Reloaded.");
    return 0;
  }
}
