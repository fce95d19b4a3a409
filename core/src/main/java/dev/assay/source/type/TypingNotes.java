package dev.assay.source.type;

import dev.assay.report.Text;
import dev.assay.source.type.Convention.Doubt;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.TemporalSpelling;
import dev.assay.spelling.TextSpelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the user may need to know about how one column was judged. */
public final class TypingNotes {
  private static final int EXAMPLES = 3;

  private final ColumnTyping typing;
  private final Evidence evidence;
  private final Optional<Text> ofConvention;

  TypingNotes(ColumnTyping typing, Optional<Text> ofConvention) {
    this.typing = typing;
    this.ofConvention = ofConvention;
    evidence = typing.evidence();
  }

  /** Why the column's dates cannot be read, and the option that would allow it. */
  public Optional<Text> ambiguousDates() {
    return typing.doubt().filter(doubt -> !typing.questions().areAboutNumbers()).map(Doubt::notice);
  }

  /** What the user should know about how the column was read. */
  public Optional<Text> notice() {
    if (evidence.temporals.hasOpenCentury()
        && evidence.isMostly(evidence.temporals.values())
        && typing.doubt().isEmpty()
        && typing.questions().declared().isEmpty()) {
      return Optional.of(
          Text.format(
              "Column {} has years written as 50 to 68, which may be of either century, so it stays text. Give its type with the types option to read them as 2050 to 2068, or write the century into the cells.",
              typing.name()));
    }
    if (typing.spelling() instanceof TemporalSpelling && evidence.temporals.hasShortYears()) {
      return Optional.of(
          Text.format(
              "Column {} has two-digit years, read as 1969 to 2049. If that is wrong, read it as text with the types option.",
              typing.name()));
    }
    return typing.doubt().map(Doubt::notice).or(() -> ofConvention);
  }

  /** Some of the cells that keep a column of mostly typed values text. */
  public List<String> obstacles() {
    Optional<Spelling> main = typing.mainSpelling();
    if (main.isEmpty() || typing.spelling() != TextSpelling.AS_WRITTEN) {
      return List.of();
    }
    List<String> seen = new ArrayList<>(evidence.values);
    seen.addAll(evidence.nullText);
    return seen.stream()
        .filter(cell -> main.get().read(cell).isEmpty())
        .distinct()
        .limit(EXAMPLES)
        .toList();
  }
}
