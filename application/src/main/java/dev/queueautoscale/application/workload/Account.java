package dev.queueautoscale.application.workload;

/** A user of this host, as whom workers can run. */
public record Account(String name, long uid, long gid, String home) {}
