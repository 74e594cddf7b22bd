package dev.queueautoscale.bootstrap.wiring;

import java.util.Objects;

/** The release that is running. */
public final class Version {
  private Version() {}

  /** From the jar's manifest, which classes outside the jar lack. */
  public static String current() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
