package dev.assay.suggest.fill;

import dev.assay.sql.runtime.Regexes;
import java.util.ArrayList;
import java.util.List;

/** The ways to cut the start or the end off a text: at a mark, a kind of character or a count. */
record TextCuts(List<String> marks) {
  private static final List<String> CLASSES = List.of("\\d", "\\pL", "\\p{Lu}");
  private static final int MOST_FIXED = 12;

  List<Piece> starts(Piece column) {
    List<Piece> starts = new ArrayList<>(List.of(column));
    for (String mark : marks) {
      String quoted = Regexes.quote(mark);
      starts.add(column.extract(quoted + "(.*)", 0.65));
      starts.add(column.extract(".*" + quoted + "(.*)", 0.75));
      starts.add(column.extract("(" + quoted + ".*)", 1));
      starts.add(column.extract(".*(" + quoted + ".*)", 1.1));
      starts.add(column.replace("^.*?" + quoted, "", 0.9));
      for (int k = 2; k <= 4; k++) {
        starts.add(column.extract("^(?:.*?" + quoted + "){" + k + "}(.*)", 0.7 + 0.15 * k));
        starts.add(
            column.extract(
                quoted + "((?:.*?" + quoted + "){" + (k - 1) + "}[^" + quoted + "]*)$",
                1.1 + 0.15 * k));
      }
    }
    starts.add(column.replace("^\\pL+://", "", 0.7));
    starts.add(column.replace("^(?:\\pL+://)?(?:www\\.)?", "", 0.75));
    for (String kind : CLASSES) {
      starts.add(column.extract(kind + ".*", 0.8));
      starts.add(column.extract(kind + "+(.*)", 1));
      starts.add(column.extract(".*" + kind + "(.*)", 1.05));
    }
    for (int n = 1; n <= MOST_FIXED * 2; n++) {
      starts.add(from(column, n + 1, 1.1 + 0.01 * n));
      starts.add(right(column, n, 1.1 + 0.01 * n));
    }
    return starts;
  }

  List<Piece> ends(Piece text) {
    List<Piece> ends = new ArrayList<>(List.of(text));
    for (String mark : marks) {
      String quoted = Regexes.quote(mark);
      ends.add(text.extract("^(.*?)(?:" + quoted + "|$)", 0.6));
      ends.add(text.extract("^(.*)" + quoted, 0.75));
      ends.add(text.extract("^.*?" + quoted, 1));
      ends.add(text.extract("^.*" + quoted, 1.05));
      for (int k = 1; k <= 3; k++) {
        ends.add(
            text.extract(
                "^((?:.*?" + quoted + "){" + k + "}.*?)(?:" + quoted + "|$)", 0.85 + 0.15 * k));
      }
    }
    for (String kind : CLASSES) {
      ends.add(text.extract("^(.*?)(?:" + kind + "|$)", 0.85));
      ends.add(text.extract("^.*?" + kind + "+", 0.9));
      ends.add(text.extract("^.*" + kind, 1));
    }
    for (int n = 1; n <= MOST_FIXED * 2; n++) {
      int cut = n;
      ends.add(left(text, n, n == 1 ? 0.6 : 1 + 0.01 * n));
      if (n <= MOST_FIXED) {
        ends.add(
            text.then(
                1.1 + 0.01 * n,
                value -> value.substring(0, Math.max(0, value.length() - cut)),
                "LEFT({0}, GREATEST(LENGTH({0}) - {1}, 0))",
                n));
      }
    }
    return ends;
  }

  static Piece left(Piece text, int n, double cost) {
    return text.then(
        cost, value -> value.substring(0, Math.min(n, value.length())), "LEFT({0}, {1})", n);
  }

  static Piece right(Piece text, int n, double cost) {
    return text.then(
        cost, value -> value.substring(Math.max(0, value.length() - n)), "RIGHT({0}, {1})", n);
  }

  private static Piece from(Piece text, int start, double cost) {
    return text.then(
        cost,
        value -> value.substring(Math.min(start - 1, value.length())),
        "SUBSTR({0}, {1})",
        start);
  }
}
