package dev.queueautoscale.application.plan;

import java.util.List;

/**
 * Why a pool's workers keep failing.
 *
 * @param lastOutput the last lines of the latest one, with secrets masked
 */
public record Crash(String cause, List<String> lastOutput) {}
