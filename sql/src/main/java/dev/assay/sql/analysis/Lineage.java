package dev.assay.sql.analysis;

import dev.assay.sql.function.Volatility;
import java.util.Set;

/**
 * Where a column of a result comes from. A view's column counts, and so do those behind it.
 *
 * @param inputs the columns that its values are computed from
 * @param copyOf the columns that it passes on unchanged: the one that the query names, and those
 *     that this one copies
 * @param aggregated whether an aggregate lies on the way
 */
public record Lineage(
    Set<Read> inputs, Set<Read> copyOf, Volatility volatility, boolean aggregated) {}
