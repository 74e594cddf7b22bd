package dev.queueautoscale.drivers.api.importing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ListIterator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command that is being edited: a program's arguments, and whatever leads up to them. */
public final class Arguments {
  private final List<String> head;
  private final List<String> rest;

  private Arguments(List<String> words, int start) {
    this.head = List.copyOf(words.subList(0, start));
    this.rest = new ArrayList<>(words.subList(start, words.size()));
  }

  /** Those after the first word that names such a program, under any path. */
  public static Optional<Arguments> after(String programPattern, List<String> words) {
    Pattern program = Pattern.compile("(?:.*/)?(?:" + programPattern + ")");
    for (int at = 0; at < words.size(); at++) {
      if (program.matcher(words.get(at)).matches()) {
        return Optional.of(new Arguments(words, at + 1));
      }
    }
    return Optional.empty();
  }

  /** The program, and the wrappers before it. */
  public List<String> head() {
    return head;
  }

  public String program() {
    return head.get(head.size() - 1);
  }

  public List<String> words() {
    return Stream.concat(head.stream(), rest.stream()).toList();
  }

  public void add(String... words) {
    rest.addAll(List.of(words));
  }

  public boolean has(String word) {
    return rest.contains(word);
  }

  /** Whether it had the word. */
  public boolean replace(String word, String other) {
    return Collections.replaceAll(rest, word, other);
  }

  /** Removes options that take no value, and says whether it had any. */
  public boolean drop(String... flags) {
    return rest.removeAll(List.of(flags));
  }

  /**
   * Removes an option and gives its values, from {@code -q a}, {@code -qa} and {@code --queue=a}
   * alike.
   */
  public List<String> take(String... names) {
    List<String> values = new ArrayList<>();
    ListIterator<String> words = rest.listIterator();
    while (words.hasNext()) {
      String word = words.next();
      Optional<String> attached = attached(word, names);
      if (attached.isPresent()) {
        words.remove();
        values.add(attached.get());
      } else if (List.of(names).contains(word) && words.hasNext()) {
        words.remove();
        values.add(words.next());
        words.remove();
      }
    }
    return values;
  }

  /** An option's last value. The option stays. */
  public Optional<String> value(String... names) {
    return new Arguments(words(), head.size()).take(names).stream().reduce((first, last) -> last);
  }

  /** Removes the words that are no option nor its value, given the options that take none. */
  public List<String> takeOperands(String flagPattern) {
    List<String> operands = new ArrayList<>();
    boolean isValue = false;
    for (ListIterator<String> words = rest.listIterator(); words.hasNext(); ) {
      String word = words.next();
      if (!isValue && !word.startsWith("-")) {
        operands.add(word);
        words.remove();
      }
      isValue = !isValue && word.matches("-\\w|--[\\w-]+") && !word.matches(flagPattern);
    }
    return operands;
  }

  private static Optional<String> attached(String word, String... names) {
    for (String name : names) {
      String start = name.startsWith("--") ? name + "=" : name;
      if (word.startsWith(start) && !word.equals(name)) {
        return Optional.of(word.substring(start.length()));
      }
    }
    return Optional.empty();
  }
}
