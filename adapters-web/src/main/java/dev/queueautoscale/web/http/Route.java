package dev.queueautoscale.web.http;

import java.util.function.Supplier;

/**
 * What one path answers.
 *
 * @param open whether it answers without the token, as a health probe needs
 */
public record Route(Supplier<Reply> reply, boolean open) {}
