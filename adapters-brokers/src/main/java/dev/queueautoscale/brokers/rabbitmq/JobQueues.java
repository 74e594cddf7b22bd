package dev.queueautoscale.brokers.rabbitmq;

import static java.time.Duration.ofMinutes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.workload.Glob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the queues that workers should be started for from the others of a virtual host. */
final class JobQueues {
  private static final Duration REMEMBERED = ofMinutes(1);

  private record Binding(String exchange, String key, String queue) {}

  /**
   * Where a {@code queue} sends the messages that it gives up on.
   *
   * @param timed whether it does so after a time, and so may be there only to delay them
   */
  private record DeadLetters(String queue, String exchange, Optional<String> key, boolean timed) {
    boolean reach(Binding binding) {
      // Every queue is bound to the default exchange, so without a key that points to none of them.
      return !binding.queue.equals(queue)
          && key.map(own -> binding.key.equals(own) || binding.key.matches("|.*[*#].*"))
              .orElse(!exchange.isEmpty());
    }
  }

  private final ManagementApi api;
  private final Optional<String> exchange;
  private final Pattern helpers;
  private final Set<String> judged = new HashSet<>();
  private final Set<String> notForWorkers = new HashSet<>();
  private final Set<String> boundAsOurs = new HashSet<>();
  private Instant judgedAt = Instant.MIN;

  JobQueues(ManagementApi api, Consumers consumers) {
    this.api = api;
    this.exchange = consumers.exchange();
    this.helpers = Pattern.compile("amq\\..*|" + consumers.helpers());
  }

  /** Those that have jobs and match a pattern. */
  Set<String> among(Collection<ListedQueue> queues, List<String> patterns, Instant now)
      throws RabbitFailure {
    Set<String> found =
        queues.stream()
            .filter(queue -> queue.hasJobs() && !queue.temporary() && !queue.isStream())
            .map(ListedQueue::name)
            .filter(name -> Glob.anyMatches(patterns, name) && !helpers.matcher(name).matches())
            .collect(Collectors.toCollection(HashSet::new));
    if (!found.isEmpty()
        && (!judged.containsAll(found) || now.isAfter(judgedAt.plus(REMEMBERED)))) {
      judge();
      judgedAt = now;
    }
    List<String> narrower = patterns.stream().filter(pattern -> !pattern.equals("*")).toList();
    found.removeAll(notForWorkers);
    found.removeIf(
        name ->
            exchange.isPresent()
                && !boundAsOurs.contains(name)
                && !Glob.anyMatches(narrower, name));
    return found;
  }

  private void judge() throws RabbitFailure {
    Set<String> names = new HashSet<>();
    Map<String, DeadLetters> routes = new HashMap<>();
    api.forEach(
        "queues",
        "columns=name,arguments,effective_policy_definition",
        row -> {
          String name = row.path("name").asText();
          names.add(name);
          setting(row, "dead-letter-exchange")
              .filter(any -> !helpers.matcher(name).matches())
              .ifPresent(
                  target ->
                      routes.put(
                          name,
                          new DeadLetters(
                              name,
                              target,
                              setting(row, "dead-letter-routing-key"),
                              setting(row, "message-ttl").isPresent())));
        });
    Map<String, List<DeadLetters>> byExchange =
        routes.values().stream().collect(Collectors.groupingBy(DeadLetters::exchange));
    List<Binding> bindings = new ArrayList<>();
    api.forEach(
        "bindings",
        "columns=source,routing_key,destination",
        row ->
            bindings.add(
                new Binding(
                    row.path("source").asText(),
                    row.path("routing_key").asText(),
                    row.path("destination").asText())));
    Stream.of(judged, notForWorkers, boundAsOurs).forEach(Set::clear);
    judged.addAll(names);
    routes.values().stream()
        .filter(DeadLetters::timed)
        .forEach(route -> notForWorkers.add(route.queue));
    for (Binding binding : bindings) {
      // A queue that gives up on jobs itself, and is fed by a timed one, is getting its retries
      // back.
      boolean retries = routes.containsKey(binding.queue);
      if (byExchange.getOrDefault(binding.exchange, List.of()).stream()
          .anyMatch(route -> route.reach(binding) && !(route.timed && retries))) {
        notForWorkers.add(binding.queue);
      }
      if (binding.exchange.equals(binding.queue)
          || exchange.equals(Optional.of(binding.exchange))) {
        boundAsOurs.add(binding.queue);
      }
    }
  }

  /** A queue's own argument overrules its policy. */
  private static Optional<String> setting(JsonNode queue, String name) {
    return Stream.of(
            queue.path("arguments").path("x-" + name),
            queue.path("effective_policy_definition").path(name))
        .filter(JsonNode::isValueNode)
        .map(JsonNode::asText)
        .findFirst();
  }
}
