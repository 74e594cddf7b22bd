package dev.queueautoscale.web.http;

import com.google.common.io.CountingOutputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A response that is ready to be sent, to any number of clients. It is held compressed, so that
 * slow readers of a large one cost little memory.
 */
final class Rendered {
  private final int status;
  private final String contentType;
  private final long plainLength;
  private final byte[] gzipped;

  Rendered(Response response) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var out = new CountingOutputStream(new BufferedOutputStream(new QuickGzip(bytes)))) {
      response.body().writeTo(out);
      plainLength = out.getCount();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    status = response.status();
    contentType = response.contentType();
    gzipped = bytes.toByteArray();
  }

  int status() {
    return status;
  }

  String contentType() {
    return contentType;
  }

  long length(boolean gzip) {
    return gzip ? gzipped.length : plainLength;
  }

  InputStream open(boolean gzip) throws IOException {
    InputStream bytes = new ByteArrayInputStream(gzipped);
    return gzip ? bytes : new GZIPInputStream(bytes);
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(ByteArrayOutputStream out) throws IOException {
      super(out);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
