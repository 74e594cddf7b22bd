package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.Census;
import dev.queueautoscale.application.source.QueueWatcher;

/** What a leader observes its workloads with. */
public record Senses(QueueWatcher watcher, SampleStores samples, Census census) {}
