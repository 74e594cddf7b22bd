package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.bootstrap.daemon.RunOptions.OperatorSignals;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.function.Function;

/**
 * The process's surroundings.
 *
 * @param trapSignals from its call on, signals only set flags; it is told whether SIGHUP reloads
 */
record Terminal(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Map<String, String> environment,
    Function<Boolean, OperatorSignals> trapSignals) {}
