package dev.queueautoscale.formats.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Lays text out for a terminal. */
public final class Text {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Text() {}

  /** Keeps a name or an error from another host or program from steering the terminal. */
  public static String plain(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** Rows in aligned columns. The first is the header. */
  public static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    rows.forEach(
        row -> Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length())));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                        .mapToObj(
                            column ->
                                plain(row.get(column))
                                    + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(joining("  "))
                        .stripTrailing()
                    + "\n")
        .collect(joining());
  }

  public static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
