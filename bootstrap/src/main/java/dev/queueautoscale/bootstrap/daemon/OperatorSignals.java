package dev.queueautoscale.bootstrap.daemon;

import java.util.function.BooleanSupplier;

/**
 * What the process has been signalled to do.
 *
 * @param reload true once for each request
 */
public record OperatorSignals(BooleanSupplier stop, BooleanSupplier reload) {}
