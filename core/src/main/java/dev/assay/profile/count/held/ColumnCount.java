package dev.assay.profile.count.held;

import dev.assay.engine.PackedType;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.CountedColumn;
import dev.assay.profile.count.TypeLessons;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.CountedTexts;
import dev.assay.profile.measure.PackedValues;
import dev.assay.profile.measure.TextDictionary;
import dev.assay.profile.measure.TextStatistics;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/** Counts one held column in the way that suits its cells, and has the source learn its type. */
final class ColumnCount {
  private static final int MOST_SPELLINGS_TRIED = 2;

  private final TypedSource source;
  private final List<String> sample;
  private final String name;
  private ColumnPlan plan;
  private HeldColumn cells;

  /** All cells, or of a column of many those that are missing or odd. */
  private ValueCounts listed = ValueCounts.NONE;

  private Optional<IntToLongFunction> rowValues;
  private Optional<ValueStatistics> values = Optional.empty();
  private Optional<TextStatistics> texts = Optional.empty();

  ColumnCount(TypedSource source, HeldRows.Stored stored, List<String> sample) {
    this.source = source;
    plan = stored.plan();
    cells = stored.cells();
    rowValues = stored.values();
    this.sample = sample;
    name = plan.name();
    if (hasFew()) {
      list();
    }
  }

  private boolean hasFew() {
    return cells instanceof CodedColumn coded && coded.texts.size() <= ValueStatistics.FEW;
  }

  private void list() {
    plan = ColumnPlan.listed(plan.index(), plan.stored());
    cells = cells.coded();
    listed = cells.coded().counted().listed();
    if (plan.isText()) {
      source.offer(name, listed.values(), listed::count);
    }
  }

  /** Settles the type, and measures what is too much to list. */
  ColumnCount count() {
    if (!hasFew() && !measure()) {
      list();
    }
    if (plan.way() == ColumnPlan.Way.LISTED && plan.isText()) {
      TypeLessons.teach(source, plan, listed, sample, true);
      keepValuesAtHand();
    }
    return this;
  }

  /** Says whether the column could be measured without a list of all its cells. */
  private boolean measure() {
    if (cells instanceof TypedColumn typed) {
      plan = ColumnPlan.measured(plan.index(), plan.stored(), Optional.empty());
      return measureValues(typed.values());
    }
    for (int tried = 0; tried < MOST_SPELLINGS_TRIED && !hasFew(); tried++) {
      source.typing(name);
      plan =
          ColumnPlan.measured(plan.index(), plan.stored(), TypeLessons.mainSpelling(source, name));
      if (plan.way() != ColumnPlan.Way.VALUES) {
        cells = cells.coded();
        return plan.way() == ColumnPlan.Way.TEXT && !hasFew() && measureTexts();
      }
      Optional<PackedColumn> read = cells.values(reader());
      if (read.isEmpty()) {
        return false;
      }
      listed = read.get().odd();
      TypeLessons.teach(source, plan, listed, sample, true);
      if (TypeLessons.keepsItsSpelling(source, plan, listed)) {
        return measureValues(read.get());
      }
    }
    return false;
  }

  private PackingReader reader() {
    return new PackingReader(plan.spelling().orElseThrow(), source.proposal(name));
  }

  private boolean measureTexts() {
    TextDictionary written = cells.coded().texts;
    ColumnTyping typing = source.proposal(name);
    CountedTexts filled = cells.coded().counted();
    listed =
        filled
            .takeOut(
                code ->
                    typing.mayBeMissing(
                            written.page(code), written.start(code), written.length(code))
                        && typing.isMissing(written.text(code)))
            .listed();
    if (filled.distinct() <= ValueStatistics.FEW) {
      return false;
    }
    TypeLessons.teach(source, plan, listed, sample, true);
    texts = Optional.of(TextStatistics.of(filled));
    return true;
  }

  private boolean measureValues(PackedColumn read) {
    long[] packed = read.packed();
    ValueStatistics statistics =
        ValueStatistics.of(
            new PackedValues(new PackedType(plan.reader().type()), packed),
            plan.isText() && source.type(name).is(Kind.STRING)
                ? Optional.of(written(packed))
                : Optional.empty(),
            read.patterns(),
            plan.reader());
    if (statistics.distinct() > ValueStatistics.FEW) {
      values = Optional.of(statistics);
      rowValues = Optional.of(row -> packed[row]);
    }
    return values.isPresent();
  }

  /** The cells that have values, as they are written. */
  private CountedTexts written(long[] packed) {
    CodedColumn coded = cells.coded();
    cells = coded;
    long[] rows = new long[coded.texts.size()];
    for (int row = 0; row < packed.length; row++) {
      if (packed[row] != PackedType.NONE) {
        rows[coded.codes[row]]++;
      }
    }
    return new CountedTexts(coded.texts, rows);
  }

  /** In a long table, reading each different cell once spares the engine reading each row's. */
  private void keepValuesAtHand() {
    CodedColumn coded = cells.coded();
    if (coded.size <= ValueStatistics.FEW) {
      return;
    }
    source.confirm(name);
    ColumnPlan typed =
        ColumnPlan.measured(plan.index(), plan.stored(), TypeLessons.mainSpelling(source, name));
    if (typed.way() == ColumnPlan.Way.VALUES && source.isInferred(name)) {
      rowValues =
          new PackingReader(typed.spelling().orElseThrow(), source.proposal(name))
              .read(coded.texts)
              .map(coded::through);
      plan = rowValues.isPresent() ? typed : plan;
    }
  }

  /** Call it once the type is confirmed. */
  CountedColumn counted() {
    CountedColumn column = CountedColumn.listed(source, plan, listed);
    return values.map(column::with).or(() -> texts.map(column::with)).orElse(column);
  }

  HeldRows.Stored stored() {
    return new HeldRows.Stored(plan, cells, rowValues);
  }
}
