package dev.assay.sql.function;

import java.util.List;
import java.util.Optional;

/** The parts of BigQuery that Assay leaves to BigQuery, each with its way out. */
public final class Refusals {
  private static final String THERE =
      "Run it with --engine bigquery, which sends the SQL through unchanged.";

  private record Family(String names, String subject, String instead) {}

  private static final List<Family> FUNCTIONS =
      List.of(
          new Family("ST_.*|S2_.*", "GEOGRAPHY", "Keep latitude and longitude as numbers."),
          new Family(
              "RANGE|RANGE_(?!BUCKET).*|GENERATE_RANGE_ARRAY",
              "the RANGE type",
              "Keep the start and the end as two columns."),
          new Family("(ML|AI)\\..*", "machine learning and AI", ""),
          new Family("(KEYS|AEAD)\\..*|DETERMINISTIC_.*|DLP_.*", "encryption", ""),
          new Family(
              "SEARCH|VECTOR_SEARCH|VECTOR_INDEX\\..*|TEXT_ANALYZE|BAG_OF_WORDS|TF_IDF",
              "search",
              "Use CONTAINS_SUBSTR or REGEXP_CONTAINS."),
          new Family("GRAPH_.*", "graph queries", "Use joins, or WITH RECURSIVE."),
          new Family("KLL_QUANTILES\\..*", "KLL sketches", "Use APPROX_QUANTILES."),
          new Family("OBJ\\..*|EXTERNAL_.*|SESSION_USER|APPENDS|CHANGES", "Google Cloud", ""),
          new Family("COLLATE", "collation", "Compare the NORMALIZE_AND_CASEFOLD of each side."));

  private Refusals() {}

  /** Why a function or table function is refused, if it is one of these. */
  public static Optional<String> ofFunction(String name) {
    return FUNCTIONS.stream()
        .filter(family -> name.matches(family.names()))
        .findFirst()
        .map(family -> of(name + ", which belongs to " + family.subject() + ",", family.instead()));
  }

  /** The sentences that refuse a construct. {@code instead} may be empty. */
  public static String of(String construct, String instead) {
    return construct
        + " is not supported. "
        + (instead.isEmpty() ? THERE : instead + " Or r" + THERE.substring(1));
  }
}
