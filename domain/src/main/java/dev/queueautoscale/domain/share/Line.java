package dev.queueautoscale.domain.share;

import java.util.List;

/**
 * Claims in the order of their turns.
 *
 * @param overdue whether the first has waited so long that even a minimum must make way for it
 */
public record Line(List<Claim> claims, boolean overdue) {}
