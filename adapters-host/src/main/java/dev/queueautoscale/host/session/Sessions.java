package dev.queueautoscale.host.session;

import dev.queueautoscale.host.launch.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts processes in sessions of their own, out of reach of the terminal and the manager's end.
 */
public final class Sessions {
  private final List<String> prefix;

  private Sessions(List<String> prefix) {
    this.prefix = prefix;
  }

  /** Finds {@code setsid} and {@code env} on PATH. */
  public static Sessions find() throws IOException {
    String missing =
        "running workers needs Linux and its setsid program (package util-linux), which is not on PATH";
    Path setsid = Programs.tool("setsid").orElseThrow(() -> new IOException(missing));
    List<String> prefix = new ArrayList<>();
    // Java's children start with SIGQUIT blocked, and under nohup they ignore further signals.
    // Only GNU env resets that.
    Programs.tool("env")
        .map(env -> List.of(env.toString(), "--default-signal"))
        .filter(Sessions::succeeds)
        .ifPresent(prefix::addAll);
    prefix.addAll(List.of(setsid.toString(), "--"));
    return new Sessions(List.copyOf(prefix));
  }

  List<String> prefix() {
    return prefix;
  }

  /** Starts a shell script that gets {@code arguments} as data, and a pipe from us as its input. */
  Process script(String script, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.addAll(List.of("/bin/sh", "-c", script, "queue-autoscale-guard"));
    command.addAll(arguments);
    return silent(command).directory(new File("/")).start();
  }

  /** Runs a short command to its end. */
  static boolean succeeds(List<String> command) {
    try {
      return silent(command).start().onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  private static ProcessBuilder silent(List<String> command) {
    return new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectErrorStream(true);
  }
}
