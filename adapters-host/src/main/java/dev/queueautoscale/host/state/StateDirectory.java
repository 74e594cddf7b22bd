package dev.queueautoscale.host.state;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;

/** One app's private directory on this host. */
public record StateDirectory(Path path) {
  /** All but controls.json, whose store also tells the operator what may have been lost. */
  private static final Pattern FILES =
      Pattern.compile("handover|(.*\\.)?lock|.*\\.wanted|(?!controls).*\\.json");

  private static final Pattern DIRECTORIES = Pattern.compile("workers|history|logs");

  /** Creates the directory, for its owner alone: whoever can write here can steer the manager. */
  public StateDirectory create() throws IOException {
    Files.createDirectories(path);
    // Root could use another user's directory, and would leave files there that they can't.
    Path probe = Files.createTempFile(path, "probe", ".tmp");
    try {
      if (!Files.getOwner(probe).equals(Files.getOwner(path))) {
        throw new FileSystemException(
            path.toString(), null, "it belongs to " + Files.getOwner(path).getName());
      }
    } finally {
      Files.delete(probe);
    }
    if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    }
    setAsideMisfits();
    return this;
  }

  /**
   * Renames a directory that has the name of one of our files, or the reverse, since it would fail
   * every write. Returns whether there was any.
   */
  boolean setAsideMisfits() throws IOException {
    boolean any = false;
    for (String name : Objects.requireNonNullElse(path.toFile().list(), new String[0])) {
      Pattern misfit = Files.isDirectory(resolve(name)) ? FILES : DIRECTORIES;
      if (misfit.matcher(name).matches()) {
        Files.move(resolve(name), resolve(name + ".damaged-" + UUID.randomUUID()));
        any = true;
      }
    }
    return any;
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }
}
