package dev.queueautoscale.application.api;

import java.util.Map;

/** One figure of the cluster summary, flattened for monitoring systems. */
public record ClusterMetric(String name, double value, Map<String, String> labels) {}
