package dev.queueautoscale.domain.validation;

import java.util.List;

/**
 * A numeric setting's key and the values that it may have. The setting's record checks itself by
 * it, and the config's reader and JSON Schema are built on it.
 *
 * @param key as the config file spells it within its block
 * @param choices the only values allowed, unless it is empty
 * @param rule what is said of a value that is out of bounds
 */
public record Bounds(
    String key, int least, boolean leastExcluded, int most, List<Integer> choices, String rule) {
  public static final int NONE = Integer.MAX_VALUE;

  public static Bounds atLeast(String key, int least) {
    String rule = least == 0 ? "must be 0 or more" : "must be at least " + least;
    return new Bounds(key, least, false, NONE, List.of(), rule);
  }

  public static Bounds positive(String key) {
    return new Bounds(key, 0, true, NONE, List.of(), "must be above 0");
  }

  public static Bounds weight(String key) {
    return new Bounds(key, 0, true, 1, List.of(), "must be above 0 and at most 1");
  }

  public static Bounds between(String key, int least, int most) {
    return new Bounds(key, least, false, most, List.of(), "must be from " + least + " to " + most);
  }

  public static Bounds oneOf(String key, Integer... choices) {
    String listed = List.of(choices).toString().replaceFirst("\\[(.*), (.*)]", "$1 or $2");
    return new Bounds(key, 0, false, NONE, List.of(choices), "must be " + listed);
  }

  public Bounds withRule(String other) {
    return new Bounds(key, least, leastExcluded, most, choices, other);
  }

  public boolean allows(double value) {
    return (leastExcluded ? value > least : value >= least)
        && (most == NONE || value <= most)
        && (choices.isEmpty() || choices.contains((int) value));
  }
}
