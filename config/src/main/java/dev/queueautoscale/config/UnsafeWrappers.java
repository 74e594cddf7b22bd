package dev.queueautoscale.config;

import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.WorkerType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses a command that starts its worker where it could not be followed, or stopped safely. */
final class UnsafeWrappers {
  /** What may stand before a command without changing how it is stopped. */
  private static final Pattern HARMLESS =
      Pattern.compile("(.*/)?(env|nohup|nice)|\\w+=.*|-n|-?\\d+");

  private static final Pattern OUT_OF_REACH =
      Pattern.compile(
          "(daemonize|start-stop-daemon|screen|tmux|systemd-run|systemctl|supervisorctl|ssh|pm2 start)( .*)?"
              + "|(docker|podman|docker-compose|kubectl)( compose)? (exec|start|run( -\\S+)* (-d|--detach))( .*)?");

  private UnsafeWrappers() {}

  static void check(CommandCheck check, WorkerType workers) {
    List<String> written = check.written();
    List<String> command = written.stream().dropWhile(HARMLESS.asMatchPredicate()).toList();
    if (command.isEmpty()) {
      return;
    }
    String program = command.get(0).substring(command.get(0).lastIndexOf('/') + 1);
    List<String> before = written.subList(0, written.size() - command.size());
    List<String> rest = command.subList(1, command.size());
    if (program.equals("runuser") || program.equals("su")) {
      check
          .refusal()
          .accept(
              "uses %s, which kills the job 2 s after the worker is asked to stop; write %s"
                  .formatted(program, withUserKey(before, rest)));
    } else if (program.equals("setsid")) {
      List<String> worker =
          Stream.concat(before.stream(), rest.stream().dropWhile(word -> word.startsWith("-")))
              .toList();
      check
          .refusal()
          .accept(
              "uses setsid, which detaches a worker that has its own session already; write "
                  + CommandCheck.line(worker));
    } else if (OUT_OF_REACH.matcher((program + " " + String.join(" ", rest)).strip()).matches()) {
      check
          .refusal()
          .accept(
              "uses %s, which starts the worker where it can't be followed or asked to stop; name the worker itself, as in %s"
                  .formatted(
                      program,
                      CommandCheck.line(workers.usualCommand(check.command().directory()))));
    }
  }

  /** The same command, given the arguments of {@code su} or {@code runuser}, as our own keys. */
  private static String withUserKey(List<String> before, List<String> arguments) {
    Optional<String> user = Optional.empty();
    List<String> worker = new ArrayList<>(before);
    Deque<String> words = new ArrayDeque<>(arguments);
    while (!words.isEmpty()) {
      String word = words.remove();
      if (word.matches("-l?c|--command") && !words.isEmpty()) {
        worker.addAll(List.of("sh", "-c", words.remove()));
      } else if (word.matches("-[sgG]|--shell|--group")) {
        words.poll();
      } else if (word.startsWith("--user=") || (user.isEmpty() && !word.startsWith("-"))) {
        user = Optional.of(word.replace("--user=", ""));
      } else if (!word.startsWith("-")) {
        worker.add(word);
        worker.addAll(words);
        break;
      }
    }
    return "user: " + user.orElse("root") + " and " + CommandCheck.line(worker);
  }
}
