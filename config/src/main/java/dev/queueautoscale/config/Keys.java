package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Signal;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The keys that lead to the blocks of a config, and those that several readers share. */
final class Keys {
  private static final Pattern APP_NAME = Pattern.compile("[A-Za-z0-9][\\w.-]{0,63}");

  static final Key<String> APP =
      Key.parsed(
              "app",
              "Names the host lock and the cluster.",
              "up to 64 letters, digits, dots, dashes and underscores",
              text -> Optional.of(text).filter(APP_NAME.asMatchPredicate()))
          .required("shop");
  static final Key<Path> STATE_DIR =
      Key.path("state_dir", "Holds the host lock and the workers' records.");
  static final Key<Path> PLUGINS_DIR = Key.path("plugins_dir", "A directory of plugins' jars.");
  static final Key<Section> CONNECTIONS = Key.named("connections", "Where the queues are.");
  static final Key<Section> SCALING = Key.block("scaling", "Tuning of the hybrid strategy.");
  static final Key<Section> SLA_DEFAULTS =
      Key.block("sla_defaults", "Settings that every queue and group inherits.");
  static final Key<Section> QUEUES = Key.named("queues", "Settings by queue name or pattern.");
  static final Key<Section> GROUPS = Key.named("groups", "Queues that share one pool.");
  static final Key<List<String>> EXCLUDED =
      Key.text("excluded", "Names and patterns that discovery leaves alone.")
          .list("[\"legacy-*\"]");
  static final Key<Section> LIMITS = Key.block("limits", "How much room workers may fill.");
  static final Key<Section> CLUSTER = Key.block("cluster", "Managers that act as one.");
  static final Key<Section> HTTP = Key.block("http", "The dashboard, the API and /metrics.");
  static final Key<Section> HISTORY =
      Key.block("history", "The record that report and the dashboard read.");
  static final Key<Section> ALERTS = Key.block("alerts", "Where alerts go.");
  static final Key<List<String>> LISTENERS =
      Key.text("listeners", "Classes in plugins_dir that hear every event.")
          .list("[com.example.AuditListener]");

  static final Key<String> CONNECTION = Key.text("connection", "Its name, if there are several.");
  static final Key<List<String>> COMMAND =
      Key.text(
              "command",
              "The worker and its arguments. {queue} becomes the queue's name, and {slot} the worker's number.")
          .list("[./worker, \"{queue}\"]");
  static final Key<Path> DIRECTORY =
      Key.path("directory", "Where the command runs. Default: this file's directory.");
  static final Key<Section> ENV = Key.named("env", "Variables added to the command's environment.");

  static final Key<String> USER =
      Key.text("user", "Whom the command runs as. Default: the manager's user.");
  static final Key<Integer> NICE =
      Key.integer(Bounds.between("nice", -20, 19), "Added to the command's niceness.");
  static final Key<Signal> STOP_SIGNAL =
      Key.parsed(
          "stop_signal",
          "The signal on which a worker finishes its job and exits.",
          "one of TERM, INT, QUIT, HUP, USR1 and USR2",
          text ->
              Names.parse(Signal.class, text.replaceFirst("(?i)^SIG", ""))
                  .filter(signal -> signal != Signal.TSTP));

  static final Key<Section> FLEET =
      Key.block(
          "fleet", "Has others run the workers, in place of command. It may be just: advise.");

  /** Those that a queue or group may set over its connection's. */
  static final List<Key<?>> WORKER = List.of(COMMAND, DIRECTORY, ENV, USER, NICE, STOP_SIGNAL);

  private Keys() {}

  static Key<String> driver(Set<String> names) {
    return Key.choice("driver", List.copyOf(names), "How the queues are stored.")
        .required("redis-list");
  }
}
