package dev.queueautoscale.domain.validation;

/**
 * One broken rule.
 *
 * @param key the setting at fault, as the config file spells it within its block
 */
public record Violation(String key, String message) {}
