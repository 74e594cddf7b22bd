package dev.queueautoscale.application.workload;

import dev.queueautoscale.application.platform.RemoteFleet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The workloads of one config: those that it names, and the rules for those that are discovered.
 */
public final class Catalog {
  public static final int USUAL_MOST_DISCOVERED = 1000;

  /**
   * Nothing that a program would read as an option or a list, or a shell as anything but a word.
   */
  private static final Pattern HARMLESS =
      Pattern.compile("(?!.*\\.\\.)[\\p{L}\\p{N}_{][\\p{L}\\p{N}_{}.:@+-]{0,199}");

  /**
   * Makes workloads of the queues that discovery finds on one connection.
   *
   * @param namePrefix keeps queues of the same name on different connections apart
   * @param maker gives a queue's workload, still under the queue's own name
   */
  public record Template(
      String connection, String pattern, String namePrefix, Function<String, Workload> maker) {}

  private final Map<String, Workload> configured = new LinkedHashMap<>();
  private final Set<List<String>> served = new HashSet<>();
  private final List<Template> templates;
  private final List<String> excluded;
  private final int mostDiscovered;

  /** The first of the {@code templates} that matches a queue applies. */
  public Catalog(
      List<Workload> configured,
      List<Template> templates,
      List<String> excluded,
      int mostDiscovered) {
    for (Workload workload : configured) {
      this.configured.put(workload.name(), workload);
      workload.queues().forEach(queue -> served.add(List.of(workload.connection(), queue)));
    }
    this.templates = templates;
    this.excluded = excluded;
    this.mostDiscovered = mostDiscovered;
  }

  public static Catalog of(List<Workload> configured) {
    return new Catalog(configured, List.of(), List.of(), 0);
  }

  public List<Workload> configured() {
    return List.copyOf(configured.values());
  }

  public boolean names(String workload) {
    return configured.containsKey(workload);
  }

  public List<Template> templates() {
    return templates;
  }

  public int mostDiscovered() {
    return mostDiscovered;
  }

  /** Whether a name that came from a store is safe to put in a worker's command. */
  public static boolean harmless(String queue) {
    return HARMLESS.matcher(queue).matches();
  }

  /** The name that a found queue's workload would have, if the config asks for one. */
  public Optional<String> nameFor(String connection, String queue) {
    return templates.stream()
        .filter(template -> template.connection().equals(connection) && wants(template, queue))
        .findFirst()
        .map(template -> template.namePrefix() + queue)
        .filter(name -> !names(name));
  }

  /**
   * The workload of that name. Any manager can tell, without having discovered the queue itself.
   */
  public Optional<Workload> find(String name) {
    if (names(name)) {
      return Optional.ofNullable(configured.get(name));
    }
    for (Template template : templates) {
      String queue =
          name.startsWith(template.namePrefix())
              ? name.substring(template.namePrefix().length())
              : "";
      if (harmless(queue) && wants(template, queue)) {
        return Optional.of(template.maker().apply(queue).named(name));
      }
    }
    return Optional.empty();
  }

  /** As {@link #find}, but only a workload whose workers run on the managers' hosts. */
  public Optional<Workload> resolve(String name) {
    return find(name).filter(workload -> workload.fleet().isEmpty());
  }

  /** One in which no remote fleet is ever changed. */
  public Catalog onlyAdvising() {
    UnaryOperator<Workload> advised =
        each -> each.runBy(each.fleet().map(RemoteFleet::onlyAdvised));
    return new Catalog(
        configured.values().stream().map(advised).toList(),
        templates.stream()
            .map(
                each ->
                    new Template(
                        each.connection(),
                        each.pattern(),
                        each.namePrefix(),
                        each.maker().andThen(advised)))
            .toList(),
        excluded,
        mostDiscovered);
  }

  public RunnableWorkloads runnable() {
    List<String> leftAlone = new ArrayList<>();
    for (Template template : templates) {
      excluded.forEach(pattern -> leftAlone.add(template.namePrefix() + pattern));
      for (Workload each : configured.values()) {
        if (each.kind() == Workload.Kind.GROUP && each.connection().equals(template.connection())) {
          each.queues().forEach(queue -> leftAlone.add(template.namePrefix() + queue));
        }
      }
    }
    return new RunnableWorkloads(
        Set.copyOf(configured.keySet()),
        templates.stream().map(template -> template.namePrefix() + template.pattern()).toList(),
        leftAlone.stream().distinct().toList());
  }

  private boolean wants(Template template, String queue) {
    return Glob.matches(template.pattern(), queue)
        && !Glob.anyMatches(excluded, queue)
        && !served.contains(List.of(template.connection(), queue));
  }
}
