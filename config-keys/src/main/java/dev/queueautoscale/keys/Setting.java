package dev.queueautoscale.keys;

import java.util.Optional;

/**
 * A key that a reader asked for.
 *
 * @param block the dotted path of its block, which is empty at the top
 * @param value what the key came to, where the reader had a value for it to inherit
 */
public record Setting(String block, Key<?> key, Optional<?> value) {}
