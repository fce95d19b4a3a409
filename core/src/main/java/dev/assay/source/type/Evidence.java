package dev.assay.source.type;

import dev.assay.source.ReadOptions;
import dev.assay.spelling.BoolSpelling;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Clue;
import dev.assay.spelling.NullText;
import dev.assay.spelling.NumberText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The cells seen of one column, weighed as each kind of value. */
final class Evidence {
  /** Cells that are neither blank nor possibly null text, trimmed. */
  final List<String> values = new ArrayList<>();

  /** Cells that are null text among numbers, unless the user has listed what is missing. */
  final List<String> nullText = new ArrayList<>();

  final NumberJudge numbers;
  final TemporalJudge temporals;
  final int truths;

  /** The clues of the cells that are numbers with either mark, and how many those are. */
  final Set<Clue> clues = EnumSet.noneOf(Clue.class);

  final int numbersOfEitherMark;

  Evidence(
      Collection<@Nullable String> cells,
      ReadOptions options,
      Optional<Convention> convention,
      Optional<Character> fileMark) {
    List<String> declaredMissing = options.missing().orElse(null);
    int booleans = 0;
    boolean marks = false;
    for (String written : cells) {
      String cell = written == null ? "" : Cells.trim(written);
      if (cell.isEmpty() || (declaredMissing != null && declaredMissing.contains(cell))) {
        continue;
      }
      if (declaredMissing == null && NullText.isCandidate(cell)) {
        nullText.add(cell);
        continue;
      }
      values.add(cell);
      marks = marks || cell.indexOf(',') >= 0 || cell.indexOf('.') >= 0;
      booleans += cell.length() <= 5 && BoolSpelling.TRUE_OR_FALSE.read(cell).isPresent() ? 1 : 0;
    }
    truths = booleans;
    Optional<Character> chosen = options.decimal().or(() -> convention.flatMap(Convention::mark));
    NumberJudge usual = new NumberJudge(values, chosen.or(() -> fileMark).orElse('.'));
    NumberJudge other =
        marks && chosen.isEmpty()
            ? new NumberJudge(values, NumberText.otherMark(usual.mark()))
            : usual;
    numbers = other.ownCells() > usual.ownCells() ? other : usual;
    clues.addAll(usual.clues());
    clues.addAll(other.clues());
    numbersOfEitherMark =
        numbers.numbers() + (other == usual ? 0 : Math.min(usual.ownCells(), other.ownCells()));
    temporals = new TemporalJudge(values, options, convention);
  }

  boolean isMostly(int count) {
    return count * 2 > values.size();
  }

  boolean isAll(int count) {
    return count > 0 && count == values.size() && nullText.isEmpty();
  }
}
