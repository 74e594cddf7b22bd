package dev.queueautoscale.brokers.rabbitmq;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Says what is wrong in our own words, since a library's may hold a secret. */
final class RabbitFailure extends IOException {
  private static final long serialVersionUID = 1;

  RabbitFailure(String reason) {
    super(reason);
  }

  /** For a {@code server} that could not be reached at the URL in a {@code key}. */
  static RabbitFailure of(Throwable thrown, String server, String key) {
    if (thrown instanceof RabbitFailure known) {
      return known;
    }
    String why = "the connection broke off; see that " + key + " has the right scheme and port";
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnknownHostException) {
        why = "no such host; check " + key;
      } else if (cause instanceof ConnectException) {
        why = "the connection was refused; see that it runs, and check " + key;
      } else if (cause instanceof SocketTimeoutException || cause instanceof TimeoutException) {
        why = "no answer in time";
      } else if (cause instanceof CertificateException
          || cause instanceof CertPathBuilderException) {
        why = "its certificate is not trusted, or is for another host; check ca_file and " + key;
      } else if (cause instanceof SSLException) {
        why = "TLS failed; see that " + key + " has the right scheme and port, and check ca_file";
      }
    }
    return new RabbitFailure("can't read " + server + ": " + why);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
