package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.check.CheckReport;
import dev.queueautoscale.config.check.ConfigCheck;
import dev.queueautoscale.domain.text.Figures;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    header = "Checks the config, and prints the settings that it resolves to.",
    description =
        "Finds each worker program, warns of options that work against scaling, and reads each queue once; starts no worker. Exits 2 if the config is wrong, and 1 if something can't be reached.")
final class CheckCommand extends Subcommand {
  @Override
  public Integer call() throws IOException {
    CheckReport report = new CheckReport(terminal().out()::println);
    try (Config config = cli().config().whole()) {
      ConfigCheck.run(config, report);
    }
    if (report.failures() > 0) {
      String failed = Figures.count(report.failures(), "check");
      terminal().err().println("queue-autoscale: the config is valid, but " + failed + " failed");
      return 1;
    }
    report.line("");
    report.line(
        report.warnings() == 0
            ? "All is well."
            : "The config works, with " + Figures.count(report.warnings(), "warning") + ".");
    return 0;
  }
}
