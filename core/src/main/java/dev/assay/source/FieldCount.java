package dev.assay.source;

import java.util.List;

/**
 * How often a key occurs in JSON records, which SQL cannot tell: it reads absent and null alike.
 *
 * @param path the column, then the names of nested fields, with {@link #ELEMENT} inside an array
 * @param present the objects that have the key with a value other than null
 * @param nulls the objects that have the key with the value null
 * @param absent the objects at this place that lack the key
 */
public record FieldCount(List<String> path, long present, long nulls, long absent) {
  public static final String ELEMENT = "[]";

  /** The path as people write it, such as {@code items[].sku}. */
  public String name() {
    return String.join(".", path).replace("." + ELEMENT, ELEMENT);
  }
}
