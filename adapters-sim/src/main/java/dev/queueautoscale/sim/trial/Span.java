package dev.queueautoscale.sim.trial;

/** Whole seconds of a trial, counted from its start. */
record Span(long from, int seconds) {}
