package dev.queueautoscale.config.init;

import dev.queueautoscale.drivers.api.importing.Program;
import java.util.List;

/**
 * A program as a supervisor's file lists it.
 *
 * @param started whether the supervisor starts it by itself
 * @param otherKeys those of its settings that have no counterpart here
 */
record ListedProgram(Program program, boolean started, List<String> otherKeys) {}
