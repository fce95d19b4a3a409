package dev.assay.profile.measure;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Keeps the first few of many numbered things, without sorting the others. */
final class Ranking {
  private final int[] kept;
  private final IntBinaryOperator order;
  private int size;

  Ranking(int most, IntBinaryOperator order) {
    kept = new int[most + 1];
    this.order = order;
  }

  /** Of things that tie, the one offered first stays first. */
  void offer(int thing) {
    int place = size;
    if (size > 0 && order.applyAsInt(thing, kept[size - 1]) < 0) {
      // Things that come in reverse order each take the lead.
      place = order.applyAsInt(thing, kept[0]) < 0 ? 0 : size - 1;
      while (place > 0 && order.applyAsInt(thing, kept[place - 1]) < 0) {
        place--;
      }
      System.arraycopy(kept, place, kept, place + 1, size - place);
    }
    kept[place] = thing;
    size = Math.min(size + 1, kept.length - 1);
  }

  int[] first() {
    return Arrays.copyOf(kept, size);
  }
}
