package dev.assay.recipe.plan;

import dev.assay.sql.analysis.Read;
import dev.assay.sql.function.Volatility;
import java.util.Set;

/**
 * What something in a step's result depends on.
 *
 * @param reads columns of the step's input
 * @param sources columns of sources, through all steps so far
 */
public record Dependence(Set<String> reads, Set<Read> sources, Volatility volatility) {}
