package dev.assay.profile.finding;

import dev.assay.profile.count.Identity;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.CellReader;
import dev.assay.source.type.ColumnTyping;
import dev.assay.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a profile has measured of one column. It depends on the column's cells alone.
 *
 * @param typing how its text was judged, or null when the source stores a type
 * @param missingTexts the spaces and null text that stand for missing values, counted on all rows
 * @param complete whether {@code values} has every value, counted on all rows
 * @param values the cells that are not missing, as written: all, or else those of the inspected
 *     rows and, once each, the commonest and oddest of the others
 * @param landmarks where not complete: the least, greatest and commonest numbers or times
 * @param cells its cells in the {@linkplain InspectedRows inspected rows}; none if it is complete
 *     and too far right to be compared with other columns
 */
public record ColumnFacts(
    String name,
    Type type,
    @Nullable ColumnTyping typing,
    CellReader reader,
    long missing,
    ValueCounts missingTexts,
    long distinct,
    boolean complete,
    ValueCounts values,
    List<Object> landmarks,
    Identity identity,
    List<@Nullable String> cells) {

  /** The known cells, missing ones too. */
  public ValueCounts written() {
    return values.plus(missingTexts);
  }
}
