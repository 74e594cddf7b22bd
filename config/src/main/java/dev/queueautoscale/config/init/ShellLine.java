package dev.queueautoscale.config.init;

import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line for a shell, taken apart. It is {@link ConfigText}, and the shell's variables become the
 * config's.
 *
 * @param before the commands that lead up to the last, each with its separator
 * @param last the last command's words, without redirections. Absent if only a shell can run it.
 */
record ShellLine(List<Step> before, Optional<List<String>> last) {
  private static final Pattern OPAQUE =
      Pattern.compile("(?s)" + ShellWords.QUOTED + "|\\$\\{[^}]*+}|((?<!\\S)#[^\\n]*)");
  private static final Pattern SEPARATOR = Pattern.compile("&&|[;\\n]");
  private static final Pattern REDIRECTION =
      Pattern.compile("(?:(?<=\\s)\\d|&)?(?:>>?|<)&?\\s*[^\\s&;|]+");
  private static final Pattern EXPANSION =
      Pattern.compile("(?s)'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|(?:[^'\"\\\\]++|\\\\.)++");
  private static final Pattern VARIABLE =
      Pattern.compile("\\\\.|\\$\\$\\{(\\w+)(?::?[-=]([^}$`'\"]*))?}|\\$([A-Za-z_]\\w*)");
  private static final Pattern NEEDS_A_SHELL = Pattern.compile("\\\\.|(\\$\\$|\\$[(\\d@*]|`)");

  /** One command, as written and as words. */
  record Step(String text, Optional<List<String>> words) {}

  static ShellLine parse(String text, Origin origin) {
    // The same length as the line, with nothing in quotes that could pass for an operator.
    String bare =
        OPAQUE
            .matcher(text)
            .replaceAll(part -> (part.group(1) == null ? "x" : " ").repeat(part.group().length()));
    int end = bare.replaceFirst("(?<![&;\\s])[&;\\s]++$", "").length();
    List<Step> before = new ArrayList<>();
    int start = 0;
    Matcher separator = SEPARATOR.matcher(bare).region(0, end);
    while (separator.find()) {
      int stop = separator.start();
      if (!bare.substring(start, stop).isBlank()) {
        before.add(
            new Step(
                text.substring(start, separator.end()),
                words(text.substring(start, stop), bare.substring(start, stop), origin)));
      }
      start = separator.end();
    }
    boolean forks =
        REDIRECTION
            .matcher(bare.substring(0, start))
            .replaceAll("")
            .replace("&&", "")
            .contains("&");
    return new ShellLine(
        before,
        words(text.substring(start, end), bare.substring(start, end), origin)
            .filter(any -> !forks));
  }

  private static Optional<List<String>> words(String text, String bare, Origin origin) {
    StringBuilder command = new StringBuilder(text);
    REDIRECTION
        .matcher(bare)
        .results()
        .forEach(
            found ->
                command.replace(found.start(), found.end(), " ".repeat(found.group().length())));
    if (REDIRECTION.matcher(bare).replaceAll("").matches("(?s).*[|&()].*")) {
      return Optional.empty();
    }
    StringBuilder expanded = new StringBuilder();
    Matcher piece = EXPANSION.matcher(command.toString().replaceAll("(?<!\\S)~(?=/)", "\\$HOME"));
    while (piece.find()) {
      boolean literal = piece.group().startsWith("'");
      String next =
          literal ? piece.group() : VARIABLE.matcher(piece.group()).replaceAll(ShellLine::variable);
      if (!literal
          && NEEDS_A_SHELL.matcher(next).results().anyMatch(found -> found.group(1) != null)) {
        return Optional.empty();
      }
      piece.appendReplacement(expanded, Matcher.quoteReplacement(next));
    }
    return Optional.of(ShellWords.split(piece.appendTail(expanded).toString(), origin));
  }

  private static String variable(MatchResult found) {
    String name = found.group(1) == null ? found.group(3) : found.group(1);
    return Matcher.quoteReplacement(
        name == null
            ? found.group()
            : new ConfigText.Reference(name, Optional.ofNullable(found.group(2))).text());
  }
}
