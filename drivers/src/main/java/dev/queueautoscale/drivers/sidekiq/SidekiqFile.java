package dev.queueautoscale.drivers.sidekiq;

import dev.queueautoscale.drivers.api.Erb;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.keys.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a {@code sidekiq.yml} says for one environment.
 *
 * @param capsules further pools of threads in the same process, by name
 * @param schedules whether it has the block of sidekiq-scheduler
 * @param rubyLines those with Ruby that does more than pick a variable, which was left out
 */
public record SidekiqFile(
    Capsule main, Map<String, Capsule> capsules, boolean schedules, List<Integer> rubyLines) {
  public static final SidekiqFile NONE =
      new SidekiqFile(new Capsule(Optional.empty(), List.of()), Map.of(), false, List.of());

  /** Threads and the queues that they serve, in the file's order. */
  public record Capsule(Optional<Integer> concurrency, List<WeightedQueue> queues) {}

  /** The weight is 0 where none is given. If none has one, the order is strict. */
  public record WeightedQueue(String name, int weight) {}

  /**
   * Fails with a {@link BadInputException} that names the line.
   *
   * @param stage such as {@code production}, whose block overrides the rest
   */
  public static SidekiqFile read(Path file, String stage, Map<String, String> environment) {
    String text =
        WorkerApp.text(file).orElseThrow(() -> new BadInputException("can't read " + file));
    List<Integer> rubyLines = new ArrayList<>();
    Map<String, YamlNode> keys = keys(YamlNode.parse(file, Erb.fill(text, environment, rubyLines)));
    keys.putAll(keys(keys.getOrDefault(stage, YamlNode.MISSING)));
    Map<String, Capsule> capsules = new LinkedHashMap<>();
    keys(keys.getOrDefault("capsules", YamlNode.MISSING))
        .forEach((name, block) -> capsules.put(name, capsule(keys(block))));
    boolean schedules = keys.containsKey("scheduler") || keys.containsKey("schedule");
    return new SidekiqFile(capsule(keys), capsules, schedules, rubyLines);
  }

  /** Ruby's symbols and plain words are the same to Sidekiq. */
  private static Map<String, YamlNode> keys(YamlNode block) {
    Map<String, YamlNode> keys = new LinkedHashMap<>();
    block.entries().forEach((key, value) -> keys.put(key.replaceFirst("^:", ""), value));
    return keys;
  }

  private static Capsule capsule(Map<String, YamlNode> keys) {
    YamlNode listed = keys.getOrDefault("queues", YamlNode.MISSING);
    List<WeightedQueue> queues = new ArrayList<>();
    for (YamlNode item : listed.text().isPresent() ? List.of(listed) : listed.items()) {
      List<String> parts =
          item.text()
              .map(text -> List.of(text.split(",", -1)))
              .orElseGet(() -> item.items().stream().map(part -> part.text().orElse("")).toList());
      if (!parts.isEmpty() && !parts.get(0).isBlank() && !parts.get(0).contains(Erb.UNKNOWN)) {
        int weight = parts.size() > 1 ? count(parts.get(1)).orElse(0) : 0;
        queues.add(new WeightedQueue(parts.get(0).replaceFirst("^:", ""), weight));
      }
    }
    return new Capsule(
        keys.getOrDefault("concurrency", YamlNode.MISSING).text().flatMap(SidekiqFile::count),
        queues);
  }

  static Optional<Integer> count(String text) {
    return Optional.of(text.strip())
        .filter(digits -> digits.matches("\\d{1,5}"))
        .map(Integer::valueOf);
  }
}
