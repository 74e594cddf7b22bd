package dev.queueautoscale.drivers.api;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An app's variables, read from its {@code .env} file by the rules of phpdotenv. */
public final class DotEnv {
  private static final Pattern ENTRY =
      Pattern.compile(
          """
          (?mxs) ^\\h* (?:export\\h+)? ["']? (?<name>[\\w.]+) ["']? \\h* = \\h*
          (?: '(?<literal>[^'\\n]*+)' | "(?<quoted>(?:[^"\\\\]++|\\\\.)*+)" | (?<bare>[^\\s\\#]*+) )
          """);
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?<name>[\\w.]+)}");
  private static final Pattern REFERENCE_OR_ESCAPE =
      Pattern.compile(REFERENCE + "|\\\\(?<escaped>.)");

  /** References can double a value on every line. */
  private static final int LONGEST_VALUE = 1 << 16;

  private DotEnv() {}

  /**
   * The file's variables and the {@code environment}'s, which win. Where that sets {@code APP_ENV}
   * and there is a file of its name, such as {@code .env.production}, only that is read.
   */
  public static Map<String, String> of(Path directory, Map<String, String> environment) {
    String text =
        Optional.ofNullable(environment.get("APP_ENV"))
            .filter(name -> name.matches("[\\w.-]+"))
            .flatMap(name -> WorkerApp.text(directory.resolve(".env." + name)))
            .or(() -> WorkerApp.text(directory.resolve(".env")))
            .orElse("");
    return parse(text, environment);
  }

  /**
   * The variables in a file's text, of which the last of a name counts, under the environment's.
   */
  public static Map<String, String> parse(String text, Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>(environment);
    Matcher entry = ENTRY.matcher(text);
    while (entry.find()) {
      if (!environment.containsKey(entry.group("name"))) {
        variables.put(entry.group("name"), value(entry, variables));
      }
    }
    return variables;
  }

  private static String value(Matcher entry, Map<String, String> known) {
    if (entry.group("literal") != null) {
      return entry.group("literal");
    }
    boolean quoted = entry.group("quoted") != null;
    Matcher part =
        (quoted ? REFERENCE_OR_ESCAPE : REFERENCE).matcher(entry.group(quoted ? "quoted" : "bare"));
    StringBuilder value = new StringBuilder();
    while (value.length() < LONGEST_VALUE && part.find()) {
      String name = part.group("name");
      String text =
          name == null ? unescaped(part.group("escaped")) : known.getOrDefault(name, part.group());
      part.appendReplacement(value, Matcher.quoteReplacement(text));
    }
    return part.appendTail(value).toString();
  }

  private static String unescaped(String letter) {
    return "fnrt".contains(letter) ? ("\\" + letter).translateEscapes() : letter;
  }
}
