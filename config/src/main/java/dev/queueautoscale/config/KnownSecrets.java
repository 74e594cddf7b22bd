package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Secrets;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gathers what a worker might print and nobody else should read. */
final class KnownSecrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(?!(OLD)?PWD$)(.*_)?(.*(PASSW(OR)?D|SECRET|TOKEN|KEY)|PASS|PWD?|AUTH|DSN|CREDENTIALS?)(_.*)?");

  /** A word, a number, a path or an address, which workers mention all the time. */
  private static final Pattern ORDINARY =
      Pattern.compile("[a-zA-Z]{1,12}|[\\d.]+|\\.?/.*|\\w+://[\\w.:-]+(/\\w{0,12})?|.*\\{queue}.*");

  private static final Set<String> PLAIN = Set.of("true", "false", "null", "none");

  private KnownSecrets() {}

  /** Adds to the {@code declared} secrets whatever looks like one in the workers' variables. */
  static Secrets of(
      Collection<String> declared, Map<String, String> inherited, List<WorkloadConfig> workloads) {
    Set<String> values = new HashSet<>(declared);
    Set<Map.Entry<String, String>> variables = new HashSet<>();
    workloads.forEach(workload -> variables.addAll(workload.command().environment().entrySet()));
    variables.stream()
        .map(Map.Entry::getValue)
        .filter(ORDINARY.asMatchPredicate().negate())
        .forEach(values::add);
    variables.addAll(inherited.entrySet());
    for (Map.Entry<String, String> variable : variables) {
      String value = variable.getValue();
      if (SECRET_NAME.matcher(variable.getKey()).matches()
          && !PLAIN.contains(value.toLowerCase(Locale.ROOT))) {
        values.add(value);
      }
      values.addAll(Secrets.passwordsIn(value));
    }
    return new Secrets(values);
  }
}
