package dev.queueautoscale.formats.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The scripts and styles in the jar, for the dashboard and for reports. */
public final class PageFiles {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  public static final String UPLOT_SCRIPT = UPLOT + "uPlot.iife.min.js";
  public static final String UPLOT_STYLE = UPLOT + "uPlot.min.css";

  private PageFiles() {}

  /** A relative {@code name} is looked for in the package of {@code owner}. */
  public static String read(Class<?> owner, String name) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
