package dev.assay.source.type;

import dev.assay.report.CellException;
import dev.assay.report.Text;
import java.util.Optional;

/**
 * What all the rows of a source say about a column's decimal mark or date order.
 *
 * @param dates empty where most of its dates need no order
 * @param serials whether its dates may be a spreadsheet's serial numbers
 * @param respelling how the cells of some files are rewritten, where the files differ
 * @param note what the user should know about the choice
 */
record Convention(
    Optional<Character> mark,
    Optional<DateStyle> dates,
    boolean serials,
    Optional<Respelling> respelling,
    Optional<Text> note,
    Optional<Doubt> doubt) {
  /** Nothing to choose. */
  static final Convention PLAIN = ofMark(Optional.empty(), Optional.empty());

  /** Why the cells cannot be given values, and the option that would allow it. */
  record Doubt(Text cause, String wayOut) {
    Text notice() {
      return Text.format("{}, so the column stays STRING. {}", cause, wayOut);
    }

    CellException refusal() {
      return new CellException(Text.format("{}. {}", cause, wayOut));
    }
  }

  static Convention ofMark(Optional<Character> mark, Optional<Text> note) {
    return new Convention(mark, Optional.empty(), false, Optional.empty(), note, Optional.empty());
  }

  static Convention ofDates(DateStyle dates) {
    return new Convention(
        Optional.empty(),
        Optional.of(dates),
        false,
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  static Convention respelled(Respelling respelling, Text note) {
    return new Convention(
        Optional.of('.'),
        Optional.empty(),
        false,
        Optional.of(respelling),
        Optional.of(note),
        Optional.empty());
  }

  static Convention inDoubt(Text cause, String wayOut) {
    return new Convention(
        Optional.empty(),
        Optional.empty(),
        false,
        Optional.empty(),
        Optional.empty(),
        Optional.of(new Doubt(cause, wayOut)));
  }

  Convention withSerials() {
    return new Convention(mark, dates, true, respelling, note, doubt);
  }
}
