package dev.queueautoscale.brokers.sqs;

import java.io.IOException;

/** Says what is wrong in our own words, since the SDK's may quote a session token. */
final class SqsFailure extends IOException {
  private static final long serialVersionUID = 1;

  enum Scope {
    /** The queue is not there. */
    MISSING,
    QUEUE,
    /** A request for any other queue would fail too. */
    ALL
  }

  final Scope scope;

  SqsFailure(Scope scope, String reason) {
    super(reason);
    this.scope = scope;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
