package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.drivers.api.Flags;
import dev.queueautoscale.drivers.api.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives each worker a node name of its own. Celery's default is the same for all on a host, and
 * nodes that share a name don't pass revoked tasks on to each other.
 */
final class NodeName {
  private static final Pattern OPTION =
      Pattern.compile("(?<option>(?:^| )(?:-n ?|--hostname[ =]))(?<name>[^\\s'\"]+)");
  private static final Pattern IN_A_LINE =
      Pattern.compile("\\bcelery(?: \\S+){0,20}? worker(?= |$)");

  private NodeName() {}

  /** A command that hides its Celery in a script is left as it is. */
  static List<String> madeUnique(List<String> command, List<String> queues) {
    // A queue is in one workload only, so the first tells the workloads of a host apart.
    String queue = queues.isEmpty() ? "" : queues.get(0).replaceAll("[^\\w.{}-]", "_");
    List<String> named = new ArrayList<>(command);
    int worker = command.lastIndexOf("worker");
    if (worker < 0 || !Flags.of(command).runs("celery")) {
      named.replaceAll(argument -> inLine(argument, queue));
      return named;
    }
    for (int i = worker + 1; i < command.size(); i++) {
      String argument = command.get(i);
      if (argument.matches("-n|--hostname") && i + 1 < command.size()) {
        named.set(i + 1, unique(command.get(i + 1), queue));
        return named;
      } else if (OPTION.matcher(argument).matches()) {
        named.set(i, withUniqueOption(argument, queue));
        return named;
      }
    }
    named.add(worker + 1, "--hostname=" + unique("celery", queue));
    return named;
  }

  private static String inLine(String line, String queue) {
    Matcher celery = IN_A_LINE.matcher(line);
    if (!celery.find()) {
      return line;
    }
    String options = line.substring(celery.end());
    return line.substring(0, celery.end())
        + (Flags.of(List.of(options)).has("-n", "--hostname")
            ? withUniqueOption(options, queue)
            : " --hostname=" + unique("celery", queue) + options);
  }

  private static String withUniqueOption(String text, String queue) {
    return OPTION
        .matcher(text)
        .replaceFirst(
            found -> Matcher.quoteReplacement(found.group(1) + unique(found.group(2), queue)));
  }

  /** A name with a slot or a shell's variable in it is the user's own way to do this. */
  private static String unique(String name, String queue) {
    if (name.contains(WorkerCommand.SLOT) || name.contains("$")) {
      return name;
    }
    String[] nodeAndHost = name.split("@", 2);
    String node = nodeAndHost[0] + (name.contains(Placeholder.QUEUE) ? "" : "-" + queue);
    return node
        + "-"
        + WorkerCommand.SLOT
        + "@"
        + (nodeAndHost.length == 2 ? nodeAndHost[1] : "%h");
  }
}
