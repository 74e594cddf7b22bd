package dev.queueautoscale.redis.source;

/** Turns a total that may be reset into what it has gained. */
public final class Growth {
  private long last = Long.MAX_VALUE;

  /** Nothing at first sight. */
  public long to(long total) {
    long gained = Math.max(0, total - last);
    last = total;
    return gained;
  }
}
