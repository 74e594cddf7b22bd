package dev.queueautoscale.application.cluster;

/** What a manager says of itself. Only a reload changes any of it. */
public record ManagerInfo(ManagerIdentity identity, String version, Fingerprint config) {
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
