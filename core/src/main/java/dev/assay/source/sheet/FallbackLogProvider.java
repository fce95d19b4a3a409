package dev.assay.source.sheet;

import org.apache.logging.log4j.simple.SimpleLoggerContextFactory;
import org.apache.logging.log4j.spi.Provider;

/**
 * POI logs through Log4j, which complains on standard error where a program has no provider for it.
 * This one is Log4j's own fallback, and any other outranks it.
 */
public final class FallbackLogProvider extends Provider {
  public FallbackLogProvider() {
    super(Integer.MIN_VALUE, "2.6.0", SimpleLoggerContextFactory.class);
  }
}
