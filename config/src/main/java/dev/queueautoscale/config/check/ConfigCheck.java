package dev.queueautoscale.config.check;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.HttpConfig;
import dev.queueautoscale.config.LimitsReader;
import dev.queueautoscale.config.SettingsReader;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.redis.connection.RedisEndpoint;
import java.io.IOException;
import java.util.Optional;

/**
 * What {@code check} does with a config that has loaded: it reaches each store, and shows all
 * settings.
 */
public final class ConfigCheck {

  private ConfigCheck() {}

  public static void run(Config config, CheckReport report) throws IOException {
    StateDirectory state = config.home().prepare();
    config.listeners(Plugins.noCluster());
    report.line("app: " + config.home().app());
    report.line("state: " + state.path());
    SettingsText.of(LimitsReader.settingsOf(config)).forEach(report::line);
    SettingsText.of(SettingsReader.settingsOf(config.workloads().get(0).settings().scaling()))
        .forEach(report::line);
    report.line("http: " + config.http().map(HttpConfig::toString).orElse("off"));
    report.line("alerts: " + config.alerts());
    config.rootWarning().ifPresent(text -> report.warning("", text));
    cluster(config, report);
    config
        .connections()
        .forEach((name, connection) -> new ConnectionCheck(config, name, connection, report).run());
  }

  private static void cluster(Config config, CheckReport report) throws IOException {
    String mode = config.cluster().settings().enabled() ? "cluster: on" : "cluster: off";
    Optional<RedisEndpoint> redis = config.cluster().redis();
    if (redis.isEmpty()) {
      report.line(mode);
      return;
    }
    try (CoordinationStore store = config.cluster().sharedStore()) {
      Roster roster = store.roster();
      String managers = Figures.count(roster.members().size(), "manager");
      Admission.objection(config, roster)
          .ifPresentOrElse(
              reason -> report.failure("cluster: ", reason),
              () -> report.line(mode + ", " + redis.get() + ", " + managers + " running"));
    } catch (StoreException e) {
      report.failure("cluster: ", String.valueOf(e.getMessage()));
    }
  }
}
