package dev.assay.source.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.assay.source.FieldCount;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in JSON records, and the type that holds all of it. */
final class JsonShape {
  private static final int MOST_FIELDS = 1000;
  final Map<String, JsonShape> fields = new LinkedHashMap<>();
  @Nullable JsonShape element;
  long objects;
  long arrays;
  long nulls;
  long texts;
  long truths;
  long numbers;

  /** The place among its parent's fields. */
  int index;

  /** Whether its values are written as they are, since no one type holds them. */
  boolean verbatim;

  /** What stands for the last object in which it was a key. */
  @Nullable Object lastObject;

  private int digits;
  private int scale;
  private boolean exponents;

  JsonShape field(String name) {
    JsonShape known = fields.get(name);
    if (known == null) {
      known = new JsonShape();
      known.index = fields.size();
      fields.put(name, known);
    }
    return known;
  }

  JsonShape element() {
    if (element == null) {
      element = new JsonShape();
    }
    return element;
  }

  void count(JsonToken scalar, String text) {
    if (scalar.isNumeric()) {
      number(text);
    } else if (scalar.isBoolean()) {
      truths++;
    } else if (scalar == JsonToken.VALUE_NULL) {
      nulls++;
    } else {
      texts++;
    }
  }

  private void number(String text) {
    numbers++;
    int point = text.indexOf('.');
    exponents |= text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
    digits = Math.max(digits, point < 0 ? text.length() : point);
    scale = Math.max(scale, point < 0 ? 0 : text.length() - point - 1);
  }

  long present() {
    return objects + arrays + texts + truths + numbers;
  }

  boolean isNested() {
    return objects + arrays > 0;
  }

  /** Marks the places below that no one type holds, and says whether any is new. */
  boolean markVerbatim() {
    boolean keysClash =
        fields.isEmpty()
            || fields.size() > MOST_FIELDS
            || fields.containsKey("")
            || fields.keySet().stream().map(Schema::key).distinct().count() < fields.size();
    boolean mixed =
        isNested()
            && ((objects != present() && arrays != present())
                || (objects > 0 && keysClash)
                || (element != null && element.arrays > 0));
    boolean changed = mixed && !verbatim;
    verbatim |= mixed;
    if (!verbatim) {
      for (JsonShape field : fields.values()) {
        changed |= field.markVerbatim();
      }
      changed |= element != null && element.markVerbatim();
    }
    return changed;
  }

  Type type() {
    if (verbatim) {
      return Type.JSON;
    }
    if (objects > 0) {
      return Type.struct(
          fields.entrySet().stream()
              .map(field -> new Type.Field(field.getKey(), field.getValue().type()))
              .toList());
    }
    if (arrays > 0) {
      return Type.array(element().type());
    }
    if (present() == 0 || (numbers != present() && truths != present())) {
      return Type.STRING;
    }
    if (truths > 0) {
      return Type.BOOL;
    }
    if (exponents || scale > Type.NUMERIC_SCALE) {
      return digits + scale <= 22 ? Type.FLOAT64 : Type.STRING;
    }
    return scale == 0 && digits < 19
        ? Type.INT64
        : digits <= Type.NUMERIC_WHOLE_DIGITS ? Type.numeric(digits + scale, scale) : Type.STRING;
  }

  void count(List<String> path, List<FieldCount> counts) {
    if (fields.size() <= MOST_FIELDS) {
      fields.forEach(
          (name, field) -> {
            List<String> own = Stream.concat(path.stream(), Stream.of(name)).toList();
            counts.add(
                new FieldCount(
                    own, field.present(), field.nulls, objects - field.present() - field.nulls));
            field.count(own, counts);
          });
    }
    if (element != null) {
      element.count(Stream.concat(path.stream(), Stream.of(FieldCount.ELEMENT)).toList(), counts);
    }
  }

  /** The same places, with nothing counted. */
  JsonShape withoutCounts() {
    JsonShape copy = new JsonShape();
    copy.add(this);
    copy.restart();
    return copy;
  }

  /** Takes in what was seen at the same place in later records. */
  void add(JsonShape later) {
    objects += later.objects;
    arrays += later.arrays;
    nulls += later.nulls;
    texts += later.texts;
    truths += later.truths;
    numbers += later.numbers;
    verbatim |= later.verbatim;
    digits = Math.max(digits, later.digits);
    scale = Math.max(scale, later.scale);
    exponents |= later.exponents;
    later.fields.forEach((name, field) -> field(name).add(field));
    if (later.element != null) {
      element().add(later.element);
    }
  }

  /** Forgets the counts, and keeps the places. */
  void restart() {
    objects = 0;
    arrays = 0;
    nulls = 0;
    texts = 0;
    truths = 0;
    numbers = 0;
    fields.values().forEach(JsonShape::restart);
    if (element != null) {
      element.restart();
    }
  }
}
