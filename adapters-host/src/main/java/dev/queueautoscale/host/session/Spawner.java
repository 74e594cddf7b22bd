package dev.queueautoscale.host.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.formats.text.Resource;
import dev.queueautoscale.host.launch.WorkerBuilder;
import dev.queueautoscale.host.load.ProcessLimit;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One small shell that is the parent of all workers, and sends the signals that Java can't. A child
 * of the JVM would cost it a thread, and a signal a new process, neither of which a full host has
 * to give.
 */
final class Spawner implements AutoCloseable {
  private static final String FUNCTIONS = Resource.text(Spawner.class, "spawner.sh");

  /** Names that any shell passes on as they are. Others go through {@code env}. */
  private static final Pattern EXPORTABLE =
      Pattern.compile("(?!(E?UID|PPID|OPTIND|IFS|(SHELL|BASH)OPTS)$)[A-Za-z_]\\w*");

  /** A process that it has started. Only the shell that is its parent can tell how it ended. */
  record Child(ProcessId id, Process parent) {}

  private final Sessions sessions;
  private final Path workers;
  private final ProcessLimit limit = new ProcessLimit();
  private final List<Child> helpers = new ArrayList<>();
  private @Nullable Process shell;
  private String token = "";

  Spawner(Sessions sessions, Path workers) {
    this.sessions = sessions;
    this.workers = workers;
  }

  Child start(WorkerCommand command, WorkerFiles files) throws IOException {
    Optional<String> full = limit.reached();
    if (full.isPresent()) {
      throw new IOException(full.get());
    }
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables
        .keySet()
        .removeIf(name -> EXPORTABLE.matcher(name).matches() || WorkerBuilder.isOwn(name));
    variables.putAll(WorkerBuilder.variables(command));
    variables.put(WorkerFiles.MARKER, files.name());
    return start(
        files.child(),
        files.output(),
        command.directory(),
        variables,
        WorkerBuilder.arguments(command));
  }

  /** For a process of our own, whose output and exit code don't matter. */
  ProcessId startHelper(List<String> arguments) throws IOException {
    // The shell remembers each child until it is asked.
    helpers.removeIf(helper -> exitCode(helper).isPresent() || !helper.parent().isAlive());
    Path nowhere = Path.of("/dev/null");
    Child helper = start(nowhere, nowhere, Path.of("/"), Map.of(), arguments);
    helpers.add(helper);
    return helper.id();
  }

  private Child start(
      Path record,
      Path output,
      Path directory,
      Map<String, String> variables,
      List<String> arguments)
      throws IOException {
    Process parent = shell();
    List<String> words =
        new ArrayList<>(
            List.of(
                record.toString(),
                token,
                output.toString(),
                directory.toAbsolutePath().toString()));
    List<String> unusual = new ArrayList<>();
    variables.forEach(
        (name, value) ->
            (EXPORTABLE.matcher(name).matches() ? words : unusual).add(name + "=" + value));
    words.add("--");
    words.addAll(sessions.prefix(unusual));
    words.addAll(arguments);
    // Behind "command", a fork that fails doesn't end the shell.
    String pid = ask("set -- " + quoted(words) + "; command eval 'start \"$@\"' || echo");
    if (pid.isEmpty()) {
      throw new IOException("the host has no room for another process");
    }
    // One that has exited already has no start time, and so matches no live one.
    ProcessId gone = new ProcessId(Long.parseLong(pid), -1);
    return new Child(Signals.stat(gone.pid()).map(ProcessStat::id).orElse(gone), parent);
  }

  /** Absent while it runs, or if its parent has died. Only the first answer counts. */
  OptionalInt exitCode(Child child) {
    try {
      boolean running =
          Proc.stat(child.id().pid())
              .filter(now -> now.id().equals(child.id()) && !now.dead())
              .isPresent();
      return running || !child.parent().equals(shell) || !child.parent().isAlive()
          ? OptionalInt.empty()
          : OptionalInt.of(Integer.parseInt(ask("wait " + child.id().pid() + "; echo $?")));
    } catch (IOException e) {
      return OptionalInt.empty();
    }
  }

  /** Returns whether it was sent. */
  boolean signal(String name, long pid) {
    try {
      return ask("kill -s " + name + " " + pid + "; echo $?").equals("0");
    } catch (IOException e) {
      return false;
    }
  }

  /** The braces keep half a request, from a manager that dies, from being run. */
  private String ask(String request) throws IOException {
    Process current = shell();
    BufferedWriter requests = current.outputWriter(UTF_8);
    requests.write("{ " + request + "; }\n");
    requests.flush();
    String answer = current.inputReader(UTF_8).readLine();
    if (answer == null) {
      throw new IOException("the shell that starts workers has ended");
    }
    return answer;
  }

  private Process shell() throws IOException {
    if (shell != null && shell.isAlive()) {
      return shell;
    }
    token = UUID.randomUUID().toString();
    List<String> command = new ArrayList<>(sessions.prefix(List.of()));
    command.addAll(List.of("/bin/sh", "-s", "queue-autoscale-spawner", workers.toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(new File("/"))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().keySet().removeIf(WorkerBuilder::isOwn);
    Process started = builder.start();
    BufferedWriter setUp = started.outputWriter(UTF_8);
    setUp.write(FUNCTIONS);
    setUp.write(
        "trap "
            + quoted(List.of("linger " + quoted(List.of(workers.toString(), token))))
            + " EXIT\n");
    // Bash calls this limit -u, and dash -p.
    setUp.write(
        limit
            .forWorkers()
            .map(most -> "ulimit -S -u %1$s || ulimit -S -p %1$s\n".formatted(most))
            .orElse(""));
    shell = started;
    return started;
  }

  /** Between single quotes, a shell takes every character but that quote as it is. */
  private static String quoted(List<String> words) {
    return words.stream().map(word -> "'" + word.replace("'", "'\\''") + "'").collect(joining(" "));
  }

  /** The shell stays until the workers that it started have ended. */
  @Override
  public void close() {
    try {
      if (shell != null) {
        shell.getOutputStream().close();
      }
    } catch (IOException e) {
      // It has ended already.
    }
    shell = null;
  }
}
