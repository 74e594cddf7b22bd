package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Paths as a deploy keeps them: through its {@code current} link, and not inside one release. */
final class AppDirectory {
  private static final Pattern PASSING_NAME =
      Pattern.compile("(?i)current|live|latest|releases?|shared");

  /** Files that a deploy leaves to the app's user come first. */
  private static final List<String> OWNED = List.of("storage", "log", "tmp", ".env", "config", ".");

  private AppDirectory() {}

  /** A path inside the release that {@code current} leads to goes through that link. */
  static Path lasting(Path path) {
    Path normal = path.normalize();
    for (Path release = normal;
        release.getNameCount() > 1;
        release = requireNonNull(release.getParent())) {
      Path releases = requireNonNull(release.getParent());
      Path link = releases.resolveSibling("current");
      if (releases.endsWith("releases") && same(link, release)) {
        return link.resolve(release.relativize(normal)).normalize();
      }
    }
    return normal;
  }

  static boolean isBehindLink(Path directory) {
    for (Path part = directory; part != null; part = part.getParent()) {
      if (Files.isSymbolicLink(part)) {
        return true;
      }
    }
    return false;
  }

  /** Of the directory itself or, for a release, of the one that holds the releases. */
  static String appName(Path directory) {
    Path named = directory;
    while (named.getNameCount() > 1 && isPassing(named)) {
      named = requireNonNull(named.getParent());
    }
    String name =
        Objects.toString(named.getFileName(), "")
            .replaceAll("[^\\w.-]+", "-")
            .replaceFirst("^[\\W_]+", "");
    return name.isEmpty() ? "app" : name.substring(0, Math.min(name.length(), 64));
  }

  /** Who owns the app, unless that is root. */
  static Optional<String> owner(Path directory) {
    for (String name : OWNED) {
      try {
        String owner = Files.getOwner(directory.resolve(name)).getName();
        if (!owner.equals("root")) {
          return Optional.of(owner);
        }
      } catch (IOException e) {
        // Few apps have them all.
      }
    }
    return Optional.empty();
  }

  private static boolean isPassing(Path directory) {
    return PASSING_NAME.matcher(String.valueOf(directory.getFileName())).matches()
        || requireNonNull(directory.getParent()).endsWith("releases");
  }

  private static boolean same(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException e) {
      return false;
    }
  }
}
