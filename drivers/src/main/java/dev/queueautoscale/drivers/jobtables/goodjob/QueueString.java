package dev.queueautoscale.drivers.jobtables.goodjob;

import dev.queueautoscale.drivers.jobtables.RailsApp;
import java.util.List;
import java.util.stream.Stream;

/** GoodJob's notation for pools of threads and their queues, as in {@code urgent:2;-urgent}. */
record QueueString(List<String> pools) {
  static QueueString parse(String text) {
    return new QueueString(List.of(text.split(";")));
  }

  /** None if some pool takes any queue, or all but a few. */
  List<String> queues() {
    return pools.stream().anyMatch(pool -> pool.strip().matches("|-.*|.*\\*.*"))
        ? List.of()
        : pools.stream()
            .flatMap(pool -> Stream.of(pool.replaceAll("^\\s*\\+|:.*", "").split(",")))
            .map(String::strip)
            .distinct()
            .toList();
  }

  int threads(int usual) {
    return pools.stream()
        .mapToInt(pool -> RailsApp.count(pool.replaceFirst("[^:]*:?", "")).orElse(usual))
        .sum();
  }
}
