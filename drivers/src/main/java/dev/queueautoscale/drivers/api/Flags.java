package dev.queueautoscale.drivers.api;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The options of a worker's command, also where that is one line for a shell. */
public record Flags(List<String> words) {
  public static Flags of(List<String> command) {
    return new Flags(command.stream().flatMap(Pattern.compile("\\s+")::splitAsStream).toList());
  }

  /** Whether it has any of these words or options. */
  public boolean has(String... names) {
    return words.stream().map(word -> word.split("=", 2)[0]).anyMatch(List.of(names)::contains);
  }

  /** Whether a program of this name is in it, under any path. */
  public boolean runs(String program) {
    return words.stream().anyMatch(word -> word.equals(program) || word.endsWith("/" + program));
  }

  /**
   * The last number given to any of the options, as in {@code -c 4}, {@code -c4} or {@code
   * --concurrency=4}.
   */
  public Optional<Double> number(String... names) {
    Pattern option =
        Pattern.compile(
            "(?:^| )(?:" + String.join("|", names) + ")[ =]?(\\d{1,5}(?:\\.\\d{1,6})?)(?= |$)");
    return option
        .matcher(String.join(" ", words))
        .results()
        .map(match -> Double.valueOf(match.group(1)))
        .reduce((first, last) -> last);
  }

  /** The values of the options, as in {@code -q a} or {@code --queue=a}, without quotes. */
  public List<String> values(String... names) {
    Pattern option = Pattern.compile("(?:^| )(?:" + String.join("|", names) + ")[ =]([^ ;]+)");
    return option
        .matcher(String.join(" ", words))
        .results()
        .map(match -> match.group(1).replaceAll("[\"']", ""))
        .toList();
  }

  /** The last of the {@link #values}. */
  public Optional<String> value(String... names) {
    return values(names).stream().reduce((first, last) -> last);
  }
}
