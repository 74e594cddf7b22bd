package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.workload.Secrets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A worker's latest lines, from which those that say why it died can be picked. */
final class LastOutput {
  private static final int LINES_KEPT = 40;
  private static final int LONGEST_KEPT = 1000;
  private static final int LAST_SHOWN = 5;
  private static final int ERRORS_SHOWN = 3;
  private static final int LONGEST_SHOWN = 300;

  /** Colours, titles and other steering of a terminal. Tabs stay. */
  private static final Pattern CONTROL =
      Pattern.compile(
          "\\e\\[[0-?]*+[ -/]*+[@-~]|\\e][^\\a\\e]*+|\\e[ -/]*+[0-~]|[\\p{Cc}&&[^\\t]]");

  /** Blank lines, and the frames of a stack trace. */
  private static final Pattern FILLER =
      Pattern.compile("\\s*+$|\\s++(at |from |File \")|\\s*+#\\d+ ");

  private static final Pattern ERROR =
      Pattern.compile(
          "(?i)^(?!npm ).*(error|exception|fatal|panic|cannot |can't |not found|denied)");

  private final Deque<String> lines = new ArrayDeque<>();

  static String plain(String line) {
    return line.chars().anyMatch(Character::isISOControl)
        ? CONTROL.matcher(line).replaceAll("")
        : line;
  }

  void add(List<String> written) {
    for (String line : written) {
      if (!FILLER.matcher(line).lookingAt()) {
        lines.add(cut(line, LONGEST_KEPT));
      }
      if (lines.size() > LINES_KEPT) {
        lines.remove();
      }
    }
  }

  /** The very last, after any errors that came before them. Each is masked before it is cut. */
  List<String> cause(Secrets secrets) {
    List<String> all = List.copyOf(lines);
    int last = Math.max(0, all.size() - LAST_SHOWN);
    List<String> errors = all.subList(0, last).stream().filter(ERROR.asPredicate()).toList();
    return Stream.concat(
            errors.stream().skip(Math.max(0, errors.size() - ERRORS_SHOWN)),
            all.stream().skip(last))
        .map(line -> cut(secrets.mask(line), LONGEST_SHOWN))
        .toList();
  }

  private static String cut(String line, int most) {
    return line.substring(0, Math.min(line.length(), most));
  }
}
