package dev.assay.profile.finding;

import dev.assay.source.type.ColumnTyping;
import dev.assay.sql.type.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a profile has measured of one column, on all rows.
 *
 * @param typing how its text was judged, or null when the source stores a type
 * @param counts the rows of each value as written, spaces and null text included and NULL not
 * @param complete whether {@code counts} has every value, or only the commonest and the odd ones
 * @param commonest of a column of many numbers or times, those that repeat most, as plain text
 * @param min the least value of the main kind, as ISO or plain text
 */
public record ColumnFacts(
    String name,
    Type type,
    @Nullable ColumnTyping typing,
    long missing,
    long distinct,
    Map<String, Long> counts,
    boolean complete,
    @Nullable String min,
    @Nullable String max,
    Map<String, Long> commonest) {}
