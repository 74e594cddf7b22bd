package dev.queueautoscale.host.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.workload.WorkerCommand;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds programs the way {@code execvp} does. */
public final class Programs {
  private Programs() {}

  /** The file that a worker's command would run. */
  public static Optional<Path> find(WorkerCommand command) {
    if (command.program().contains("/")) {
      return Optional.of(command.directory().resolve(command.program()).normalize())
          .filter(Programs::runnable);
    }
    return onPath(
        command.program(),
        command.environment().getOrDefault("PATH", ownPath()),
        command.directory());
  }

  /** A tool on the manager's own PATH. */
  public static Optional<Path> tool(String name) {
    return onPath(name, ownPath(), Path.of("").toAbsolutePath());
  }

  private static Optional<Path> onPath(String name, String path, Path directory) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(path)
        .map(entry -> directory.resolve(entry).resolve(name))
        .filter(Programs::runnable)
        .findFirst();
  }

  private static String ownPath() {
    return System.getenv().getOrDefault("PATH", "/bin:/usr/bin");
  }

  private static boolean runnable(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  /** Why the kernel would refuse a script for its first line, if it would. */
  public static Optional<String> firstLineFault(Path program) {
    try (InputStream in = Files.newInputStream(program)) {
      Matcher line =
          Pattern.compile("#![ \\t]*(/[!-~]+)[^\\r\\n]*(\\r?)\\n")
              .matcher(new String(in.readNBytes(256), UTF_8));
      if (!line.lookingAt()) {
        return Optional.empty();
      }
      if (!line.group(2).isEmpty()) {
        return Optional.of("which has Windows line ends; save it with LF");
      }
      return runnable(Path.of(line.group(1)))
          ? Optional.empty()
          : Optional.of(
              "whose interpreter "
                  + line.group(1)
                  + " is missing; install it, or mend the first line");
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Java would silently hand a program question marks for what its locale can't spell. */
  public static boolean passable(WorkerCommand command) {
    Charset charset =
        Runtime.version().feature() < 18
            ? Charset.defaultCharset()
            : Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
    return Stream.concat(command.arguments().stream(), command.environment().values().stream())
        .allMatch(text -> !text.contains("\0") && charset.newEncoder().canEncode(text));
  }
}
