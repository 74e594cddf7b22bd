package dev.queueautoscale.drivers.redislist;

/** The end of a list that workers pop from. */
public enum Head {
  LEFT,
  RIGHT
}
