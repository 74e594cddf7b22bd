package dev.queueautoscale.application.workload;

import java.util.Collection;

/** A pattern for queue names, in which {@code *} stands for any text. */
public final class Glob {
  private Glob() {}

  public static boolean isPattern(String name) {
    return name.contains("*");
  }

  public static boolean matches(String pattern, String name) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1 || !name.startsWith(parts[0])) {
      return pattern.equals(name);
    }
    int from = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], from);
      if (found < 0) {
        return false;
      }
      from = found + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return name.length() - last.length() >= from && name.endsWith(last);
  }

  public static boolean anyMatches(Collection<String> patterns, String name) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, name));
  }
}
