package dev.queueautoscale.drivers.api.importing;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text as a config has it, where {@code ${NAME}} and {@code ${NAME:-default}} are variables. */
public final class ConfigText {
  private static final Pattern PART =
      Pattern.compile("\\$\\$\\{|\\$\\{(?<name>\\w+)(?::-(?<fallback>[^}]*))?}");

  /** One use of a variable. */
  public record Reference(String name, Optional<String> fallback) {
    public static String to(String name) {
      return "${" + name + "}";
    }

    public String text() {
      return to(name + fallback.map(":-"::concat).orElse(""));
    }
  }

  private ConfigText() {}

  /** Doubling the dollar keeps text from being read as a variable. */
  public static String literal(String text) {
    return text.replace("${", "$${");
  }

  /** With each variable replaced by other config text. */
  public static String replaced(String text, Function<Reference, String> replacement) {
    return rewritten(text, "$${", replacement);
  }

  /** The plain text that it stands for, given each variable's value. */
  public static String filled(String text, Function<Reference, String> value) {
    return rewritten(text, "${", value);
  }

  public static boolean hasVariable(String text) {
    return !replaced(text, any -> "").equals(text);
  }

  /** With the variables that a program sets for itself replaced by what it sets them to. */
  public static String inlined(String text, Map<String, String> own) {
    return replaced(text, reference -> own.getOrDefault(reference.name(), reference.text()));
  }

  private static String rewritten(
      String text, String escape, Function<Reference, String> replacement) {
    Matcher part = PART.matcher(text);
    StringBuilder result = new StringBuilder();
    while (part.find()) {
      String name = part.group("name");
      Optional<String> fallback = Optional.ofNullable(part.group("fallback"));
      String next = name == null ? escape : replacement.apply(new Reference(name, fallback));
      part.appendReplacement(result, Matcher.quoteReplacement(next));
    }
    return part.appendTail(result).toString();
  }
}
