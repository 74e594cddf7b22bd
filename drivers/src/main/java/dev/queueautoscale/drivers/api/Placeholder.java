package dev.queueautoscale.drivers.api;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways in which a pool's queues can take the place of {@code {queue}}. */
public final class Placeholder {
  public static final String QUEUE = "{queue}";

  private static final Pattern WORD_OF_A_LINE =
      Pattern.compile("(?<= )(?:(?:-q|--queue)[ =]?)?\\{queue}(?=[ ;]|$)");

  private Placeholder() {}

  /** With commas between them. */
  public static String joined(String text, List<String> queues) {
    return text.replace(QUEUE, String.join(",", queues));
  }

  public static List<String> joined(List<String> command, List<String> queues) {
    return command.stream().map(argument -> joined(argument, queues)).toList();
  }

  /** An argument each where the placeholder is a whole argument, and joined elsewhere. */
  public static List<String> separate(List<String> command, List<String> queues) {
    List<String> expanded = new ArrayList<>();
    for (String argument : command) {
      expanded.addAll(argument.equals(QUEUE) ? queues : List.of(joined(argument, queues)));
    }
    return expanded;
  }

  /** The text once for each queue. */
  public static List<String> repeated(String text, List<String> queues) {
    return queues.stream().map(queue -> text.replace(QUEUE, queue)).toList();
  }

  /**
   * A word each, with its queue option if it has one, in an argument that is a line for a shell.
   */
  public static String separateInLine(String argument, List<String> queues) {
    return WORD_OF_A_LINE
        .matcher(argument)
        .replaceAll(
            word -> Matcher.quoteReplacement(String.join(" ", repeated(word.group(), queues))));
  }
}
