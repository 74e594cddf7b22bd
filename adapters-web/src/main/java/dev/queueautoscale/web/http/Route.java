package dev.queueautoscale.web.http;

import java.util.function.Function;

/**
 * What one path answers.
 *
 * @param open whether it answers without the token, as a health probe needs
 */
public record Route(Function<Query, Response> handler, boolean open) {}
