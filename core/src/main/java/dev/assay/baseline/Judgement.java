package dev.assay.baseline;

import java.util.Optional;

/**
 * What one value of a figure is, beside the values before it.
 *
 * @param from where a jump or creep started from
 * @param band absent while too few values are known
 */
public record Judgement(State state, double from, Optional<Band> band) {
  /** A creep is a rate that has risen run after run, each time by too little to be a jump. */
  public enum State {
    LEARNING,
    USUAL,
    JUMP,
    CREEP
  }

  public boolean isFlagged() {
    return state == State.JUMP || state == State.CREEP;
  }

  /** Such as "jumped from 1.5% to 45%". Only a flagged value has one. */
  public String change(Metric metric, double value) {
    String verb = state == State.CREEP ? "is creeping up," : value > from ? "jumped" : "fell";
    // A band's usual value may be that of the weekday, and of no run.
    String origin = state == State.JUMP && band.isPresent() ? " from an expected " : " from ";
    return verb + origin + metric.shown(from) + " to " + metric.shown(value);
  }
}
