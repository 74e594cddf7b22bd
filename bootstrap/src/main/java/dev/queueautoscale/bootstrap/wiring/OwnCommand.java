package dev.queueautoscale.bootstrap.wiring;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The command that runs this program again, in a small JVM. */
public final class OwnCommand {
  private static final String MAIN = "dev.queueautoscale.bootstrap.cli.Main";

  private OwnCommand() {}

  public static List<String> of(String... arguments) {
    return running(MAIN, arguments);
  }

  public static List<String> running(String mainClass, String... arguments) {
    String classPath =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx64m"));
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath, mainClass));
    command.addAll(List.of(arguments));
    return command;
  }
}
