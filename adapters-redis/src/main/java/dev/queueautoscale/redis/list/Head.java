package dev.queueautoscale.redis.list;

/** The end of a list that workers pop from. */
public enum Head {
  LEFT,
  RIGHT
}
