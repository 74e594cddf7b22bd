package dev.queueautoscale.bootstrap.wiring;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;

/** The release that is running. */
public final class Version {
  private Version() {}

  /** As in {@code 1.2.0}, or {@code 1.2.0+1a2b3c4.dirty} if built from a checkout with changes. */
  public static String current() {
    // From the jar's manifest, which classes outside the jar lack.
    String release =
        Objects.requireNonNullElse(
            Version.class.getPackage().getImplementationVersion(), "unpackaged");
    Properties git = checkout();
    String commit = git.getProperty("git.commit.id.abbrev", "");
    boolean dirty = Boolean.parseBoolean(git.getProperty("git.dirty"));
    return commit.isEmpty() ? release : release + "+" + commit + (dirty ? ".dirty" : "");
  }

  private static Properties checkout() {
    Properties git = new Properties();
    try (InputStream in = Version.class.getResourceAsStream("commit.properties")) {
      if (in != null) {
        git.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return git;
  }
}
