package dev.queueautoscale.application.cluster;

import java.util.List;

/**
 * What a manager says of itself. Only a reload changes any of it.
 *
 * @param labels its host's, sorted
 */
public record ManagerInfo(
    ManagerIdentity identity, String version, Fingerprint config, List<String> labels) {
  public ManagerInfo(ManagerIdentity identity, String version, Fingerprint config) {
    this(identity, version, config, List.of());
  }

  public String id() {
    return identity.id();
  }

  /** False between releases, which hash the same settings differently. */
  public boolean configDiffersFrom(ManagerInfo other) {
    return release().equals(other.release()) && !config.equals(other.config);
  }

  private String release() {
    return version.replaceFirst("\\+.*", "");
  }
}
