package dev.assay.baseline;

import dev.assay.report.Json;

/** The usual value of a figure, and the least and greatest that raise no alarm. */
public record Band(double low, double usual, double high) {
  private static final double ROUNDING = 1e-12;

  public void addTo(Json json) {
    json.put("usual", usual).put("low", low).put("high", high);
  }

  public boolean holds(double value) {
    return value >= low - ROUNDING && value <= high + ROUNDING;
  }
}
