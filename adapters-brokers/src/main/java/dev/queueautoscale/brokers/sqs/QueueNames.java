package dev.queueautoscale.brokers.sqs;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How an app's names for its queues become those in SQS.
 *
 * @param suffix comes before any {@code .fifo}
 * @param mapsPunctuation whether a dot becomes a dash, and other punctuation an underscore
 * @param helpers a regular expression for the whole names of queues that hold no jobs to scale for
 */
public record QueueNames(String prefix, String suffix, boolean mapsPunctuation, String helpers) {
  public static final QueueNames PLAIN = new QueueNames("", "", false, "");

  private static final String FIFO = ".fifo";

  String inSqs(String queue) {
    String end = queue.endsWith(FIFO) ? FIFO : "";
    String name = prefix + queue.substring(0, queue.length() - end.length());
    return mapped(name.endsWith(suffix) ? name : name + suffix) + end;
  }

  /** Absent for a queue that is not the app's, or is one of its helpers. */
  Optional<String> inApp(String name) {
    Matcher own =
        Pattern.compile(
                Pattern.quote(mapped(prefix)) + "(.+?)" + Pattern.quote(suffix) + "((?:\\.fifo)?)")
            .matcher(name);
    return own.matches()
        ? Optional.of(own.group(1) + own.group(2)).filter(queue -> !queue.matches(helpers))
        : Optional.empty();
  }

  /** What the name in SQS starts with, of every queue that matches a pattern. */
  String startOf(String pattern) {
    return mapped(prefix) + pattern.replaceFirst("(?s)[^\\w-].*", "");
  }

  private String mapped(String name) {
    return mapsPunctuation ? name.replace('.', '-').replaceAll("[\\p{Punct}&&[^-]]", "_") : name;
  }
}
