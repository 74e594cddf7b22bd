package dev.queueautoscale.config.init;

import dev.queueautoscale.drivers.api.importing.Origin;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.cli.CommandLineUtils;

/** Splits a command line by its quotes. */
final class ShellWords {
  /** Text in quotes, or an escaped character. */
  static final String QUOTED = "'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\.";

  private static final Pattern PIECE = Pattern.compile("(?s)" + QUOTED + "|\\$\\{[^}]*+}|\\s");
  private static final Pattern ESCAPE_IN_QUOTES = Pattern.compile("\\\\([\"\\\\$`\\n])");

  /** Keeps a word that is empty. No imported file has this character. */
  private static final String NOTHING = "\0";

  private ShellWords() {}

  static List<String> split(String line, Origin origin) {
    try {
      String plain =
          PIECE.matcher(line).replaceAll(piece -> Matcher.quoteReplacement(plain(piece.group())));
      return Stream.of(CommandLineUtils.translateCommandline(plain))
          .map(word -> word.replace(NOTHING, ""))
          .toList();
    } catch (Exception e) {
      // Not the library's message, which quotes the line.
      throw origin.problem("has a quote that is never closed");
    }
  }

  /** The library knows quotes and spaces, but no backslash. */
  private static String plain(String piece) {
    String inner = piece.substring(1, Math.max(1, piece.length() - 1));
    return switch (piece.charAt(0)) {
      case '\'' -> quoted(inner);
      case '"' ->
          quoted(
              ESCAPE_IN_QUOTES
                  .matcher(inner)
                  .replaceAll(escape -> Matcher.quoteReplacement(escape.group(1).strip())));
      case '\\' -> piece.endsWith("\n") ? "" : quoted(piece.substring(1));
      case '$' -> quoted(piece);
      default -> " ";
    };
  }

  private static String quoted(String text) {
    return "'" + NOTHING + text.replace("'", "'\"'\"'") + "'";
  }
}
