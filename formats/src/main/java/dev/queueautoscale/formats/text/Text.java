package dev.queueautoscale.formats.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lays text out for a terminal. */
public final class Text {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private static final Pattern LONG_WORD = Pattern.compile("(?<!\\S)\\S{300,}");
  private static final int LONGEST_LINE = 700;

  private Text() {}

  /** Keeps a name or an error from another host or program from steering the terminal. */
  public static String plain(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** Plain, and without the middle of a line too long to read, which must be quoting its input. */
  public static String brief(String text) {
    String words =
        LONG_WORD
            .matcher(plain(text))
            .replaceAll(
                word -> Matcher.quoteReplacement(abbreviateMiddle(word.group(), "...", 80)));
    return abbreviateMiddle(words, " ... ", LONGEST_LINE);
  }

  private static String abbreviateMiddle(String text, String gap, int most) {
    return text.length() <= most
        ? text
        : text.substring(0, most / 2) + gap + text.substring(text.length() - most / 2);
  }

  /** Each made {@link #plain}, and ended. */
  public static String lines(List<String> lines) {
    return lines.stream().map(line -> plain(line) + "\n").collect(joining());
  }

  /** Rows in aligned columns. The first is the header. */
  public static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    rows.forEach(
        row -> Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length())));
    StringBuilder table = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        line.append(row.get(column))
            .append(" ".repeat(widths[column] - row.get(column).length() + 2));
      }
      table.append(plain(line.toString()).stripTrailing()).append('\n');
    }
    return table.toString();
  }

  public static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
