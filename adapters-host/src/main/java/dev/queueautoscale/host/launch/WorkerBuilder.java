package dev.queueautoscale.host.launch;

import dev.queueautoscale.application.workload.Account;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prepares a worker's process. */
public final class WorkerBuilder {
  private static final String OWN_VARIABLES = "QUEUE_AUTOSCALE_";

  private WorkerBuilder() {}

  /** Output goes to a file, never a pipe, which would kill the worker when the manager ends. */
  public static ProcessBuilder of(WorkerCommand command, Path output) {
    return of(command)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()))
        .redirectErrorStream(true);
  }

  public static ProcessBuilder of(WorkerCommand command) {
    ProcessBuilder builder =
        new ProcessBuilder(arguments(command))
            .directory(command.directory().toFile())
            .redirectInput(ProcessBuilder.Redirect.DISCARD.file());
    builder.environment().keySet().removeIf(WorkerBuilder::isOwn);
    builder.environment().putAll(variables(command));
    return builder;
  }

  /** Whether a variable is the manager's, which no worker inherits. */
  public static boolean isOwn(String variable) {
    return variable.startsWith(OWN_VARIABLES);
  }

  /**
   * The command behind the programs that set its niceness and user, each of which becomes the next.
   */
  public static List<String> arguments(WorkerCommand command) {
    List<String> arguments = new ArrayList<>();
    if (command.nice() != 0) {
      arguments.addAll(List.of(tool("nice"), "-n", Integer.toString(command.nice())));
    }
    otherUser(command)
        .ifPresent(
            user ->
                arguments.addAll(
                    List.of(
                        tool("setpriv"),
                        "--reuid=" + user.uid(),
                        "--regid=" + user.gid(),
                        "--init-groups",
                        "--")));
    arguments.addAll(command.arguments());
    return arguments;
  }

  /** What is added to the manager's environment. */
  public static Map<String, String> variables(WorkerCommand command) {
    Map<String, String> variables = new HashMap<>();
    command
        .user()
        .ifPresent(
            user ->
                variables.putAll(
                    Map.of("HOME", user.home(), "USER", user.name(), "LOGNAME", user.name())));
    variables.putAll(command.environment());
    return variables;
  }

  public static Optional<Account> otherUser(WorkerCommand command) {
    return command.user().filter(user -> user.uid() != Accounts.ownUid());
  }

  /** By its path, since the worker's PATH may be another. */
  private static String tool(String name) {
    return Programs.tool(name).map(Path::toString).orElse(name);
  }
}
