package dev.queueautoscale.application.host;

import dev.queueautoscale.domain.capacity.Resources;
import java.util.Optional;

/**
 * What one live worker uses, children included.
 *
 * @param settled false while it is booting, when its use says little about its cost
 */
public record WorkerUsage(String workload, boolean settled, Optional<Resources> resources) {
  Resources taken() {
    return resources.orElse(Resources.NONE);
  }
}
