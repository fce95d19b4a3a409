package dev.assay.bigquery;

import dev.assay.engine.EngineSettings;
import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import dev.assay.report.Figures;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** The bytes that one command may be billed, over all its jobs. */
final class Budget {
  static final long DEFAULT_BYTES = 10_000_000_000L;
  private static final long MIB = 1L << 20;
  private static final long LEAST_BILLED = 10 * MIB;
  private static final BigDecimal TIB = BigDecimal.valueOf(1L << 40);
  private final long most;
  private final BigDecimal pricePerTib;
  private final Consumer<String> notices;
  private long billed;
  private long expected;
  private boolean hidden;
  private long reserved;

  Budget(EngineSettings settings) {
    notices = settings.notices();
    most = settings.maxBytes().orElse(DEFAULT_BYTES);
    String price = settings.options().getOrDefault("price", "6.25");
    if (!price.matches("\\d+(\\.\\d+)?")) {
      throw new AssayException("--price is the dollars for a TiB, such as 6.25.");
    }
    pricePerTib = new BigDecimal(price);
  }

  static long billable(long bytes) {
    return bytes == 0 ? 0 : Math.max(LEAST_BILLED, (bytes + MIB - 1) / MIB * MIB);
  }

  BigDecimal dollars(long bytes) {
    return pricePerTib
        .multiply(BigDecimal.valueOf(billable(bytes)))
        .divide(TIB, 2, RoundingMode.UP);
  }

  /** Fails unless there is room for these bytes, and for those that the command expects already. */
  synchronized void expect(long bytes) {
    require(expected + bytes);
    expected += bytes;
  }

  synchronized void forgetExpected() {
    expected = 0;
  }

  synchronized void noteHidden() {
    hidden = true;
    notices.accept(
        "BigQuery hides the bytes of a query on a table with row-level security, so the bill is unknown. Each such query is counted as reading its whole tables.");
  }

  private void require(long bytes) {
    if (billable(bytes) > most - billed - reserved) {
      throw new AssayException(
              "This could bill "
                  + Figures.bytes(billable(bytes))
                  + " ($"
                  + dollars(bytes)
                  + ")"
                  + (billed == 0 ? "" : " on top of the " + Figures.bytes(billed) + " so far")
                  + ", and the budget is "
                  + Figures.bytes(most)
                  + ".")
          .advising(
              Remedy.Kind.BYTE_BUDGET,
              "Narrow the job with --columns, --where or --sample, or raise --max-bytes.");
    }
  }

  /** Sets aside a job's estimate, and gives the most that the job may bill. */
  synchronized long reserve(long bytes) {
    require(bytes);
    long room = most - billed - reserved;
    reserved += billable(bytes);
    return Math.max(1, room);
  }

  synchronized void settle(long estimated, long actual) {
    reserved -= billable(estimated);
    billed += actual;
  }

  /** Empty if some of it is hidden. */
  synchronized OptionalLong billed() {
    return hidden ? OptionalLong.empty() : OptionalLong.of(billed);
  }
}
