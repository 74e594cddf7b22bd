package dev.queueautoscale.host.state;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** One app's private directory on this host. */
public record StateDirectory(Path path) {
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
    return this;
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }
}
