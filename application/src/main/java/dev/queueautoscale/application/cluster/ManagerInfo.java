package dev.queueautoscale.application.cluster;

/** What a manager says of itself that never changes while it runs. */
public record ManagerInfo(ManagerIdentity identity, String version, Fingerprint config) {
  public String id() {
    return identity.id();
  }
}
