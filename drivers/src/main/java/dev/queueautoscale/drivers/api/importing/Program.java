package dev.queueautoscale.drivers.api.importing;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Something that a supervisor keeps running. Its texts are {@link ConfigText}.
 *
 * @param count how many copies run, if the file says
 */
public record Program(
    Origin origin,
    List<String> words,
    Path directory,
    Map<String, String> environment,
    Launch launch,
    Optional<String> count) {

  public static final int LONGEST_VALUE = 1 << 14;

  /** How its process is treated. */
  public record Launch(Optional<String> user, Optional<String> nice, Optional<String> stopSignal) {
    public static Launch as(Optional<String> user) {
      return new Launch(user, Optional.empty(), Optional.empty());
    }

    public Launch withUser(String name) {
      return new Launch(Optional.of(name), nice, stopSignal);
    }

    public Launch withNice(String level) {
      return new Launch(user, Optional.of(level), stopSignal);
    }

    public Launch withoutStopSignal() {
      return new Launch(user, nice, Optional.empty());
    }
  }

  /** One without a command yet. */
  public static Program in(Path directory, Origin origin, Optional<String> user) {
    return new Program(origin, List.of(), directory, Map.of(), Launch.as(user), Optional.empty());
  }

  public Program from(Origin other) {
    return new Program(other, words, directory, environment, launch, count);
  }

  public Program withWords(List<String> others) {
    return new Program(origin, List.copyOf(others), directory, environment, launch, count);
  }

  public Program withDirectory(Path other) {
    return new Program(origin, words, other.normalize(), environment, launch, count);
  }

  public Program withEnvironment(Map<String, String> others) {
    return new Program(origin, words, directory, others, launch, count);
  }

  public Program withVariable(String name, String text) {
    String value = ConfigText.inlined(text, environment);
    // Each variable may repeat the one before it.
    if (value.length() > LONGEST_VALUE) {
      throw origin.problem(name + " is longer than 16 KiB, the most that init reads of one value");
    }
    Map<String, String> more = new LinkedHashMap<>(environment);
    more.put(name, value);
    return withEnvironment(more);
  }

  public Program withLaunch(Launch other) {
    return new Program(origin, words, directory, environment, other, count);
  }

  /** Its words and variables may hold secrets. */
  @Override
  public String toString() {
    return origin.say("a program");
  }
}
