package dev.queueautoscale.host.proc;

/** A process within one boot. Pids are reused, but never within the same clock tick. */
public record ProcessId(long pid, long startTicks) {}
