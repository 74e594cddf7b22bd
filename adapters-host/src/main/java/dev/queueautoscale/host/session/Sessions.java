package dev.queueautoscale.host.session;

import dev.queueautoscale.host.launch.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Starts processes in sessions of their own, out of reach of the terminal and the manager's end.
 */
public final class Sessions {
  private final List<String> env;
  private final Path setsid;

  private Sessions(List<String> env, Path setsid) {
    this.env = env;
    this.setsid = setsid;
  }

  /** Finds {@code setsid} and {@code env} on PATH. */
  public static Sessions find() throws IOException {
    String missing =
        "running workers needs Linux and its setsid program (package util-linux), which is not on PATH";
    Path setsid = Programs.tool("setsid").orElseThrow(() -> new IOException(missing));
    String env = Programs.tool("env").map(Path::toString).orElse("/usr/bin/env");
    // Java's children start with SIGQUIT blocked, and under nohup they ignore further signals.
    // Only GNU env resets that.
    List<String> resetting = List.of(env, "--default-signal");
    return new Sessions(
        silent(resetting).start().onExit().join().exitValue() == 0 ? resetting : List.of(env),
        setsid);
  }

  /**
   * What goes before a command, to give it a session and these further {@code NAME=VALUE} pairs.
   */
  List<String> prefix(List<String> variables) {
    List<String> prefix = new ArrayList<>(env);
    prefix.add("--");
    prefix.addAll(variables);
    prefix.addAll(List.of(setsid.toString(), "--"));
    return prefix;
  }

  /** Starts a command with a pipe from us as its input. */
  Process start(List<String> command) throws IOException {
    return silent(Stream.concat(prefix(List.of()).stream(), command.stream()).toList())
        .directory(new File("/"))
        .start();
  }

  private static ProcessBuilder silent(List<String> command) {
    return new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectErrorStream(true);
  }
}
