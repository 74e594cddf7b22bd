package dev.queueautoscale.drivers.api.importing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The variables that a program has today: its own, those of {@code init}, and its {@code .env}.
 *
 * @param origin the program's, for errors
 */
public record AppVariables(Origin origin, Map<String, String> all) {
  /** Absent if it is empty too. */
  public Optional<String> get(String name) {
    return Optional.ofNullable(all.get(name)).filter(value -> !value.isEmpty());
  }

  public Optional<String> firstSet(String... names) {
    return Stream.of(names).filter(name -> get(name).isPresent()).findFirst();
  }

  /** What a text stands for, with nothing in place of the variables that are unset. */
  public String peek(String text) {
    return ConfigText.filled(text, used -> get(used.name()).or(used::fallback).orElse(""));
  }

  public boolean knows(String text) {
    return unsetIn(text).isEmpty();
  }

  /** What a text stands for, where the import depends on that. */
  public String value(String text) {
    List<String> unset = unsetIn(text);
    if (!unset.isEmpty()) {
      throw origin.problem(
          "needs the variable %s, which is not set; set it as it is for the program, and run init again"
              .formatted(unset.get(0)));
    }
    return peek(text);
  }

  /** A variable stays one only where it is a single item. */
  public List<String> items(String text, String separators) {
    List<String> items =
        Pattern.compile(separators)
            .splitAsStream(value(text))
            .map(item -> ConfigText.literal(item.strip()))
            .filter(item -> !item.isEmpty())
            .toList();
    return items.equals(List.of(peek(text))) ? List.of(text) : items;
  }

  /** The value of a setting that must be a count. */
  public int count(String setting, String text) {
    String value = value(text).strip();
    if (!value.matches("\\d{1,5}")) {
      throw origin.problem(setting + " must be a whole number from 0 to 99,999");
    }
    return Integer.parseInt(value);
  }

  private List<String> unsetIn(String text) {
    List<String> unset = new ArrayList<>();
    ConfigText.replaced(
        text,
        used -> {
          if (used.fallback().isEmpty() && !all.containsKey(used.name())) {
            unset.add(used.name());
          }
          return "";
        });
    return unset;
  }

  /** Without the values, which hold secrets. */
  @Override
  public String toString() {
    return origin.say("its variables");
  }
}
