package dev.queueautoscale.fleet.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.application.platform.PlatformException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Whom we trust and who we are, each in PEM. */
record Tls(Optional<String> authority, Optional<String> certificate, Optional<String> key) {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([^-]+)-----END");
  private static final char[] NO_PASSWORD = {};
  private static final int INTEGER = 0x02;
  private static final int OCTETS = 0x04;
  private static final int SEQUENCE = 0x30;

  SSLContext context() throws PlatformException {
    try {
      KeyStore trusted = emptyStore();
      for (Certificate each : certificates(authority.orElse(""))) {
        trusted.setCertificateEntry("authority-" + trusted.size(), each);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(authority.isPresent() ? trusted : null);

      KeyStore own = emptyStore();
      Certificate[] chain = certificates(certificate.orElse(""));
      if (chain.length > 0) {
        own.setKeyEntry("client", privateKey(chain[0].getPublicKey()), NO_PASSWORD, chain);
      }
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(own, NO_PASSWORD);

      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new PlatformException(
          "a certificate or key for the API server is not in PEM, or the key has a password");
    }
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }

  private static Certificate[] certificates(String pem) throws GeneralSecurityException {
    return CertificateFactory.getInstance("X.509")
        .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))
        .toArray(Certificate[]::new);
  }

  /** Java reads only PKCS #8, so the older forms that kubeadm and k3s write are wrapped in it. */
  private PrivateKey privateKey(PublicKey mate) throws GeneralSecurityException {
    Matcher pem = KEY.matcher(key.orElse(""));
    if (!pem.find()) {
      throw new GeneralSecurityException("no private key");
    }
    byte[] der = Base64.getMimeDecoder().decode(pem.group(2));
    if (pem.group(1) != null) {
      der = der(SEQUENCE, der(INTEGER, new byte[1]), algorithmOf(mate), der(OCTETS, der));
    }
    return KeyFactory.getInstance(mate.getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(der));
  }

  /** The first element of a public key names its algorithm and curve, and is always short. */
  private static byte[] algorithmOf(PublicKey key) {
    byte[] encoded = key.getEncoded();
    int start = 2 + (encoded[1] < 0 ? encoded[1] & 0x7f : 0);
    return Arrays.copyOfRange(encoded, start, start + 2 + encoded[start + 1]);
  }

  private static byte[] der(int tag, byte[]... parts) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    Stream.of(parts).forEach(content::writeBytes);
    int length = content.size();
    ByteBuffer element = ByteBuffer.allocate(length + 4).put((byte) tag);
    if (length > 0xff) {
      element.put((byte) 0x82).put((byte) (length >> 8));
    } else if (length > 0x7f) {
      element.put((byte) 0x81);
    }
    element.put((byte) length).put(content.toByteArray());
    return Arrays.copyOf(element.array(), element.position());
  }

  @Override
  public String toString() {
    return "TLS";
  }
}
