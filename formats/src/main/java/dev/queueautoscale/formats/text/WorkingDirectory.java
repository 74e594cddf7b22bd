package dev.queueautoscale.formats.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The directory that this process was started in, by the name that its user knows. The kernel
 * resolves links, and so would pin {@code /srv/shop/current} to the release that it led to at the
 * start.
 */
public final class WorkingDirectory {
  private static final WorkingDirectory OWN =
      new WorkingDirectory(Path.of(""), System.getenv().getOrDefault("PWD", ""));

  /** Each real directory with the name that it was entered by, deepest first. */
  private final Map<Path, Path> names = new LinkedHashMap<>();

  /** The shell's {@code entered} counts only if it leads to the {@code real} directory. */
  WorkingDirectory(Path real, String entered) {
    try {
      Path name = Path.of(entered);
      if (name.isAbsolute() && Files.isSameFile(name, real.toAbsolutePath())) {
        for (; name != null; name = name.getParent()) {
          names.putIfAbsent(name.toRealPath(), name);
        }
      }
    } catch (IOException | InvalidPathException e) {
      // PWD is stale, so the real directory has no other name.
    }
  }

  /** An absolute path that goes through the links by which the working directory was entered. */
  public static Path asEntered(Path path) {
    return OWN.throughLinks(path.toAbsolutePath().normalize());
  }

  Path throughLinks(Path path) {
    for (Map.Entry<Path, Path> name : names.entrySet()) {
      if (path.startsWith(name.getKey())) {
        return name.getValue().resolve(name.getKey().relativize(path));
      }
    }
    return path;
  }
}
