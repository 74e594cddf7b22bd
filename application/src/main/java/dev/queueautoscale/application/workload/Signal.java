package dev.queueautoscale.application.workload;

/** The signals that a worker can be sent to quiet or stop it. */
public enum Signal {
  HUP(1),
  INT(2),
  QUIT(3),
  USR1(10),
  USR2(12),
  TERM(15),
  TSTP(20);

  private final int number;

  Signal(int number) {
    this.number = number;
  }

  /** Its number on Linux. */
  public int number() {
    return number;
  }
}
