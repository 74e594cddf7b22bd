package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.QueueWatcher;

/** What a leader observes its workloads with. */
public record Senses(QueueWatcher watcher, SampleStores samples, OutsideWorkers outsideWorkers) {}
