package dev.queueautoscale.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Placeholder;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers what a worker might print and nobody else should read. */
public final class KnownSecrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(?!(OLD)?PWD$)(.*_)?(.*(PASSW(OR)?D|SECRET|TOKEN|KEY)|PASS|PWD?|AUTH|DSN|CREDENTIALS?)(_.*)?");

  /** A word, a number, a path or an address, which workers mention all the time. */
  private static final Pattern ORDINARY =
      Pattern.compile("[a-zA-Z]{1,12}|[\\d.]+|\\.?/.*|\\w+://[\\w.:-]+(/\\w{0,12})?|.*\\{queue}.*");

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)");
  private static final Set<String> PLAIN = Set.of("true", "false", "null", "none");

  private KnownSecrets() {}

  public static boolean isSecretName(String variable) {
    return SECRET_NAME.matcher(variable).matches();
  }

  /** Adds to the {@code declared} secrets whatever looks like one in the workers' variables. */
  static Secrets of(
      Collection<String> declared, Map<String, String> inherited, List<WorkloadConfig> workloads) {
    Set<String> values = new HashSet<>(declared);
    Set<Map.Entry<String, String>> variables = new HashSet<>();
    workloads.forEach(workload -> variables.addAll(workload.command().environment().entrySet()));
    workloads.forEach(
        workload ->
            workload.fleet().ifPresent(fleet -> variables.addAll(fleet.variables().entrySet())));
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
    for (WorkloadConfig workload : workloads) {
      values.addAll(inArguments(workload.command(), inherited));
    }
    return new Secrets(values.stream().flatMap(KnownSecrets::spellings).toList());
  }

  /**
   * What {@code check} hides of a command: passwords, and the variables that it leaves unexpanded.
   */
  private static List<String> inArguments(CommandTemplate command, Map<String, String> variables) {
    List<String> found = new ArrayList<>();
    String previous = "";
    for (String argument : command.arguments()) {
      found.addAll(
          Secrets.optionValuesIn(previous.startsWith("-") ? previous + " " + argument : argument));
      found.addAll(Secrets.passwordsIn(argument));
      previous = argument;
    }
    VARIABLE
        .matcher(String.join(" ", command.asWritten()))
        .results()
        .map(reference -> variables.getOrDefault(reference.group(1), ""))
        .filter(ORDINARY.asMatchPredicate().negate())
        .forEach(found::add);
    found.removeIf(value -> value.contains(Placeholder.QUEUE));
    return found;
  }

  /** A secret as it is, and as a URL, JSON or a printed list would spell it. */
  private static Stream<String> spellings(String secret) {
    String plain = decoded(secret);
    String encoded = URLEncoder.encode(plain, UTF_8);
    String escaped = plain.replace("\\", "\\\\");
    String quoted = escaped.replace("\"", "\\\"");
    return Stream.of(
        secret,
        plain,
        encoded,
        encoded.replace("+", "%20"),
        escaped,
        quoted,
        quoted.replace("/", "\\/"));
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }
}
