package dev.queueautoscale.bootstrap.cli;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The process's surroundings.
 *
 * @param trapSignals from its call on, SIGTERM and Ctrl-C only make its result say true
 */
record Terminal(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Map<String, String> environment,
    Supplier<BooleanSupplier> trapSignals) {}
