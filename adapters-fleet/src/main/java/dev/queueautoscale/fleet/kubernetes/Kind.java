package dev.queueautoscale.fleet.kubernetes;

/** What can be scaled. */
public enum Kind {
  DEPLOYMENT("deployments"),
  STATEFULSET("statefulsets");

  final String resource;

  Kind(String resource) {
    this.resource = resource;
  }
}
