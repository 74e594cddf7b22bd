package dev.queueautoscale.application.workload;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps secrets out of text that other programs wrote, such as a worker's output. */
public final class Secrets {
  public static final Secrets NONE = new Secrets(List.of());

  /** Anything shorter would match ordinary words and numbers. */
  private static final int SHORTEST = 4;

  private static final Pattern CREDENTIALS = Pattern.compile("://[^/\\s]{0,500}@");
  private static final Pattern URL_PASSWORD = Pattern.compile("://[^/:@\\s]*:(\\S+)@");
  private static final String SECRET_WORD = "(?:pass(?:word|wd)?|secret|token|key|auth)";
  private static final Pattern OPTION =
      Pattern.compile("(?i)(" + SECRET_WORD + "(?:=|, | ))(?!-|\\$\\{)([^\\s\\]]+)");

  /** Narrower than a command's, since output also says "key not found". */
  private static final Pattern PRINTED_OPTION =
      Pattern.compile("(?i)(--[\\w-]{0,40}" + SECRET_WORD + "=)[^\\s\\]\"']+");

  private final List<String> values;

  public Secrets(Collection<String> values) {
    // Longest first, or the rest of one that holds another would show.
    this.values =
        values.stream()
            // Output is masked a line at a time.
            .flatMap(String::lines)
            .map(String::strip)
            .filter(value -> value.length() >= SHORTEST)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /** The passwords of any URLs in a text. */
  public static List<String> passwordsIn(String text) {
    return URL_PASSWORD.matcher(text).results().map(match -> match.group(1)).toList();
  }

  /** The values that {@link #maskOptions} hides in a command line. */
  public static List<String> optionValuesIn(String command) {
    return OPTION.matcher(command).results().map(match -> match.group(2)).toList();
  }

  /** A command line without the values of the options that are named like a password. */
  public static String maskOptions(String command) {
    return OPTION.matcher(command).replaceAll("$1***");
  }

  public Secrets and(Collection<String> more) {
    return new Secrets(Stream.concat(values.stream(), more.stream()).toList());
  }

  public String mask(String text) {
    String masked = text;
    for (String value : values) {
      masked = masked.replace(value, "***");
    }
    masked = masked.contains("--") ? PRINTED_OPTION.matcher(masked).replaceAll("$1***") : masked;
    return masked.contains("://") ? CREDENTIALS.matcher(masked).replaceAll("://***@") : masked;
  }
}
