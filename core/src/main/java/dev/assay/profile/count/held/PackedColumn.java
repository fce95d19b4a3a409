package dev.assay.profile.count.held;

import dev.assay.profile.finding.text.ValueCounts;

/**
 * A column read as numbers or times.
 *
 * @param packed each row's value, or {@link PackedType#NONE}
 * @param odd the cells that are no value
 * @param patterns the rows of each pattern among the values
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and is too large to copy.
record PackedColumn(long[] packed, ValueCounts odd, ValueCounts patterns) {}
