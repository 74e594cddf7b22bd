package dev.queueautoscale.redis.layout;

/** The end of a list that workers pop from. */
public enum Head {
  LEFT,
  RIGHT
}
