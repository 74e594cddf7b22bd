package dev.queueautoscale.drivers.api;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Fills in the Ruby of a config file as far as that only picks a variable or a default, as in
 * {@code <%= ENV.fetch("THREADS") { 5 } %>}. No code is run, and lines keep their numbers.
 */
public final class Erb {
  /** Stands for a value that only Ruby could tell. */
  public static final String UNKNOWN = "unknown-ruby";

  private static final Pattern TAG = Pattern.compile("(?s)<%([=#]?)(.{0,5000}?)-?%>");
  private static final Pattern CHOICE =
      Pattern.compile(
          "ENV(?:\\[|\\.fetch[( ])\\s*[\"'](?<variable>\\w+)[\"']|\"(?<double>[^\"#]*)\"|'(?<single>[^']*)'|(?<number>\\b\\d+\\b)");
  private static final Pattern GLUE =
      Pattern.compile("(?:[\\s(){}\\],]|\\|\\||\\.to_[is]|\\.presence|Integer|nil)*+");

  private Erb() {}

  /** The line of each tag that can't be filled in goes to {@code unknown}. */
  public static String fill(String text, Map<String, String> environment, List<Integer> unknown) {
    StringBuilder filled = new StringBuilder();
    Matcher tag = TAG.matcher(text);
    int line = 1;
    for (int from = 0; tag.find(); from = tag.start()) {
      line += lineEnds(text.substring(from, tag.start()));
      boolean prints = tag.group(1).equals("=");
      Optional<String> value = prints ? value(tag.group(2), environment) : Optional.empty();
      if (value.isEmpty() && !tag.group(1).equals("#")) {
        unknown.add(line);
      }
      String printed = value.orElse(prints ? UNKNOWN : "") + "\n".repeat(lineEnds(tag.group()));
      tag.appendReplacement(filled, Matcher.quoteReplacement(printed));
    }
    return tag.appendTail(filled).toString();
  }

  private static int lineEnds(String text) {
    return (int) text.chars().filter(letter -> letter == '\n').count();
  }

  private static Optional<String> value(String code, Map<String, String> environment) {
    if (!GLUE.matcher(CHOICE.matcher(code).replaceAll("")).matches()) {
      return Optional.empty();
    }
    Matcher choice = CHOICE.matcher(code);
    while (choice.find()) {
      String variable = choice.group("variable");
      if (variable == null) {
        return Stream.of("double", "single", "number")
            .map(choice::group)
            .filter(Objects::nonNull)
            .findFirst();
      }
      if (!environment.getOrDefault(variable, "").isEmpty()) {
        return Optional.ofNullable(environment.get(variable));
      }
    }
    return Optional.of("");
  }
}
