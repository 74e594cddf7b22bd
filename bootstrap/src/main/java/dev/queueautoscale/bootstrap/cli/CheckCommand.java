package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.bootstrap.wiring.Admission;
import dev.queueautoscale.bootstrap.wiring.Stores;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.HttpConfig;
import dev.queueautoscale.config.SettingsText;
import dev.queueautoscale.config.check.ConnectionCheck;
import dev.queueautoscale.config.check.Findings;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.SystemClock;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "check",
    header = "Checks the config, and prints the settings that it resolves to.",
    description =
        "Finds each worker program, names its traps, and reads each queue once; starts no worker. Exits 2 if the config is wrong, and 1 if something can't be reached.")
final class CheckCommand extends Subcommand {
  @Override
  public Integer call() throws IOException {
    Config config = cli().config().whole();
    StateDirectory state = config.home().prepare();
    config.listeners(
        new ClusterApi(
            new InMemoryCoordinationStore(
                new SystemClock(), ClusterTiming.DEFAULT, CheckpointStore.inMemory())));
    Findings findings = new Findings(terminal().out());
    findings.say("app: " + config.home().app());
    findings.say("state: " + state.path());
    findings.say(SettingsText.of(config.limits(), config.cluster().settings().maxTotalWorkers()));
    findings.say(SettingsText.of(config.poolings().get(0).settings().scaling()));
    findings.say("http: " + config.http().map(HttpConfig::toString).orElse("off"));
    findings.say("alerts: " + config.alerts());
    findings.say("cluster: " + cluster(config, findings));
    config
        .connections()
        .keySet()
        .forEach(name -> new ConnectionCheck(config, name, findings).run());

    if (findings.failures() > 0) {
      terminal()
          .err()
          .println(
              "queue-autoscale: the config is valid, but "
                  + Figures.count(findings.failures(), "check")
                  + " failed");
      return 1;
    }
    findings.say("");
    findings.say(
        findings.warnings() == 0
            ? "All is well."
            : "The config works, with " + Figures.count(findings.warnings(), "warning") + ".");
    return 0;
  }

  private static String cluster(Config config, Findings findings) throws IOException {
    String mode = config.cluster().settings().enabled() ? "on" : "off";
    if (config.cluster().redis().isEmpty()) {
      return mode;
    }
    try (CoordinationStore store = Stores.shared(config.cluster())) {
      Roster roster = store.roster();
      return Admission.objection(config, roster)
          .map(findings::failed)
          .orElse(
              mode
                  + ", "
                  + config.cluster().redis().get()
                  + ", "
                  + Figures.count(roster.members().size(), "manager")
                  + " running");
    } catch (StoreException e) {
      return findings.failed(String.valueOf(e.getMessage()));
    }
  }
}
