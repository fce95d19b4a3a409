package dev.assay.sql.analysis;

import dev.assay.sql.function.Volatility;
import dev.assay.sql.type.Type;
import java.util.List;

/**
 * An expression over one table.
 *
 * @param columns those that it reads, as the schema spells them
 * @param asText the inferred columns whose cells it needs as written
 * @param readsRows whether it reads a column outside any aggregate
 */
public record Analysis(
    Type type,
    List<String> columns,
    List<String> asText,
    boolean aggregates,
    boolean windows,
    boolean subqueries,
    boolean readsRows,
    Volatility volatility) {}
