package dev.queueautoscale.application.workload;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * How to start and stop a worker.
 *
 * @param arguments the program and its arguments, never a shell line
 * @param environment added to the manager's own
 * @param user absent for the manager's own
 * @param nice added to the manager's own niceness
 * @param slot unique among the workload's live workers on this host
 */
public record WorkerCommand(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    Optional<Account> user,
    int nice,
    Conduct conduct,
    int slot) {
  public static final String SLOT = "{slot}";

  /** A plain program, run as the manager's user. */
  public WorkerCommand(List<String> arguments, Path directory, Map<String, String> environment) {
    this(arguments, directory, environment, Optional.empty(), 0, Conduct.PLAIN, 0);
  }

  public String program() {
    return arguments.get(0);
  }

  public WorkerCommand runAs(Optional<Account> other) {
    return new WorkerCommand(arguments, directory, environment, other, nice, conduct, slot);
  }

  public WorkerCommand with(Conduct other) {
    return new WorkerCommand(arguments, directory, environment, user, nice, other, slot);
  }

  /** With the number in place of each {@link #SLOT}. */
  public WorkerCommand inSlot(int number) {
    UnaryOperator<String> fill = text -> text.replace(SLOT, Integer.toString(number));
    Map<String, String> variables = new HashMap<>(environment);
    variables.replaceAll((name, value) -> fill.apply(value));
    return new WorkerCommand(
        arguments.stream().map(fill).toList(), directory, variables, user, nice, conduct, number);
  }

  /** Arguments and variables may hold secrets. */
  @Override
  public String toString() {
    return program();
  }
}
