package dev.assay.suggest.fill;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row's cells, as text.
 *
 * @param row its place in the table, from 0
 */
public record Inputs(long row, List<@Nullable String> cells) {}
