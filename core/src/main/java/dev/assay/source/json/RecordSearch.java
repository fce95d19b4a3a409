package dev.assay.source.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.source.layout.GridReader;
import dev.assay.sql.tree.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the records inside one JSON object: arrays of objects, objects keyed by id, and columns.
 */
final class RecordSearch {
  /** The ending of a path whose records are the values of an object. */
  static final String EACH_VALUE = ".*";

  private final List<String> arrays = new ArrayList<>();
  private final Set<String> arraysOfArrays = new HashSet<>();
  private final List<String> keyed = new ArrayList<>();
  private final Set<String> fieldsOfKeyed = new HashSet<>();
  private final String root;
  private final Set<String> keysOfRoot;
  private boolean byColumn;

  /** The lengths of the root's arrays of plain values, and -1 for anything else in it. */
  private final Set<Long> lengths = new HashSet<>();

  /** Reads the object that the parser has just opened, which is at this path. */
  RecordSearch(JsonParser parser, String path) throws IOException {
    root = path;
    keysOfRoot = search(parser, path, 2);
  }

  /** The places that may hold the records. Arrays come before objects that only look keyed. */
  List<String> paths() {
    return arrays.isEmpty() ? keyed : arrays;
  }

  /** Whether it holds only columns: arrays of one length, or objects keyed by row number. */
  boolean isByColumn() {
    return (byColumn && keyed.equals(List.of(root + EACH_VALUE)))
        || (keysOfRoot.size() > 1 && lengths.size() == 1 && lengths.iterator().next() > 1);
  }

  /** Whether it holds the names of columns and, apart from them, an array for each row. */
  boolean isSplit() {
    return arrays.isEmpty()
        && arraysOfArrays.contains(root + ".data")
        && (keysOfRoot.equals(Set.of("columns", "data"))
            || keysOfRoot.equals(Set.of("columns", "index", "data")));
  }

  /** A name for the column of ids that the records do not use. */
  String keyName() {
    String name = "key";
    while (fieldsOfKeyed.contains(name) || (isByColumn() && keysOfRoot.contains(name))) {
      name += "_";
    }
    return name;
  }

  /** Gives the keys of the object, up to the limit of columns. */
  private Set<String> search(JsonParser parser, String path, int fewest) throws IOException {
    int arraysBefore = arrays.size();
    int keyedBefore = keyed.size();
    Set<String> keys = new HashSet<>();
    Set<String> innerKeys = new HashSet<>();
    long values = 0;
    long objects = 0;
    long inner = 0;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String own = path + "." + parser.currentName();
      if (values++ <= GridReader.MOST_COLUMNS) {
        keys.add(Schema.key(parser.currentName()));
      }
      long length = -1;
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        Set<String> found = search(parser, own, 3);
        objects++;
        inner += found.size();
        innerKeys.addAll(found);
      } else if (parser.currentToken() == JsonToken.START_ARRAY) {
        length = skipArray(parser, own);
      }
      if (path.equals(root)) {
        lengths.add(length);
      }
    }
    // The values are records if they are all objects, and share a good part of their keys.
    if (objects == values
        && objects >= fewest
        && inner > 0
        && inner * 2 >= Math.min(objects, 6) * innerKeys.size() + 1) {
      arrays.subList(arraysBefore, arrays.size()).clear();
      keyed.subList(keyedBefore, keyed.size()).clear();
      keyed.add(path + EACH_VALUE);
      fieldsOfKeyed.addAll(innerKeys);
      // Rows are numbered from 0, or keyed by a time in milliseconds.
      byColumn =
          innerKeys.stream()
              .allMatch(key -> key.matches(innerKeys.contains("0") ? "\\d+" : "\\d{12,13}"));
    }
    return keys;
  }

  /** Gives its length if it has only plain values, and else -1. */
  private long skipArray(JsonParser parser, String path) throws IOException {
    if (parser.nextToken() == JsonToken.START_OBJECT) {
      arrays.add(path);
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      arraysOfArrays.add(path);
    }
    long length = 0;
    for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
      length = length >= 0 && parser.currentToken().isScalarValue() ? length + 1 : -1;
      parser.skipChildren();
    }
    return length;
  }
}
