package dev.queueautoscale.drivers.api.importing;

import dev.queueautoscale.drivers.api.WorkerApp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks through an app's own files. */
public final class AppFiles {
  private static final int MOST_ENTRIES = 20_000;
  private static final Pattern NOT_ITS_OWN =
      Pattern.compile(
          "\\.git|\\.?(v|virtual)?env\\d*|vendor|node_modules|site-packages|storage|tmp|logs?|tests?|spec|docs?|examples?|releases|proc|sys|dev");

  /** An assignment's right side: the rest of its line, and the next two after a bracket. */
  private static final String RIGHT_SIDE = "(?<value>[^\\n]*(?:(?<=\\()(?:\\n[^\\n]*){1,2})?)";

  private static final Pattern VARIABLE = Pattern.compile("[\"']([A-Z][A-Z\\d_]+)[\"']");
  private static final Pattern URL =
      Pattern.compile("[\"']([a-z+]+://[^\"'{}\\s]*)[\"'](?! *[%+.])");

  private AppFiles() {}

  /** The files whose path from {@code root} matches, the nearest first. */
  public static List<Path> find(Path root, int depth, Pattern path) {
    List<Path> found = new ArrayList<>();
    Deque<Path> directories = new ArrayDeque<>(List.of(root));
    int seen = 0;
    while (!directories.isEmpty() && seen < MOST_ENTRIES) {
      for (Path entry : entries(directories.remove())) {
        seen++;
        Path relative = root.relativize(entry);
        if (Files.isRegularFile(entry) && path.matcher(relative.toString()).matches()) {
          found.add(entry);
        } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
            && relative.getNameCount() < depth
            && !NOT_ITS_OWN.matcher(String.valueOf(entry.getFileName())).matches()) {
          directories.add(entry);
        }
      }
    }
    return found;
  }

  /**
   * The URL that source code gives a setting, as {@link ConfigText}, where that is a variable, a
   * literal, or a variable with a default. No code is run.
   */
  public static Optional<String> urlIn(Path file, String settingPattern, AppVariables variables) {
    Matcher setting =
        Pattern.compile("(?m)^[^#\\n]{0,200}?(?:" + settingPattern + ")" + RIGHT_SIDE)
            .matcher(WorkerApp.text(file).orElse(""));
    while (setting.find()) {
      String code = setting.group("value");
      String[] names =
          VARIABLE.matcher(code).results().map(name -> name.group(1)).toArray(String[]::new);
      Optional<String> name = variables.firstSet(names).or(() -> Stream.of(names).findFirst());
      Optional<String> literal = URL.matcher(code).results().map(url -> url.group(1)).findFirst();
      if (name.isPresent() || literal.isPresent()) {
        return name.map(found -> new ConfigText.Reference(found, literal).text()).or(() -> literal);
      }
    }
    return Optional.empty();
  }

  private static List<Path> entries(Path directory) {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.limit(MOST_ENTRIES).sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }
}
