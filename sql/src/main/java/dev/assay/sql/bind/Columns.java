package dev.assay.sql.bind;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.LazyList;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values under names. Nothing here looks at a value until it is asked for. */
record Columns(Schema schema, List<Term> values) {
  static final Columns NONE = of(List.of());

  /** A value under a name, which is empty for an unnamed column. */
  record Binding(String name, Term value, boolean hidden) {
    Binding(String name, Term value) {
      this(name, value, false);
    }
  }

  static Columns of(Range range) {
    return new Columns(range.schema(), range.columns());
  }

  static Columns of(List<Binding> given) {
    List<Binding> bindings = List.copyOf(given);
    return new Columns(
        Schema.lazy(
            LazyList.view(bindings.size(), i -> bindings.get(i).name()),
            i -> bindings.get(i).hidden(),
            i -> column(bindings.get(i).name(), bindings.get(i).value(), bindings.get(i).hidden())),
        LazyList.view(bindings.size(), i -> bindings.get(i).value()));
  }

  static Column column(String name, Term value, boolean hidden) {
    return new Column(name, value.type(), hidden, value.typing());
  }

  static Columns fieldsOf(Term struct) {
    List<Type.Field> fields = struct.type().fields();
    return of(
        IntStream.range(0, fields.size())
            .mapToObj(i -> new Binding(fields.get(i).name(), Terms.member(struct, i)))
            .toList());
  }

  Binding get(int position) {
    return new Binding(schema.name(position), values.get(position), schema.isHidden(position));
  }

  List<Binding> all() {
    return LazyList.view(values.size(), this::get);
  }

  List<Binding> visible() {
    return schema.visible().mapToObj(this::get).toList();
  }

  /** The position of the one value of this name; otherwise -1. */
  int indexOf(String name, Spot spot) {
    int position = schema.indexOf(name);
    if (schema.isRepeated(name)
        && all().stream()
            .anyMatch(
                other ->
                    Schema.key(other.name()).equals(Schema.key(name))
                        && !other.value().equals(values.get(position)))) {
      throw new SqlException(
          spot,
          "More than one column is called "
              + Symbol.shown(name)
              + ". Put its table's alias before it, or rename one.");
    }
    return position;
  }

  @Nullable Term find(String name, Spot spot) {
    int position = indexOf(name, spot);
    if (position < 0) {
      return null;
    }
    Term value = values.get(position);
    return value instanceof Term.Ref column
        ? new Term.Ref(column.range(), column.slot(), spot)
        : value;
  }

  /** The row as a struct. */
  Term asStruct() {
    List<Binding> row = visible();
    return Terms.struct(
        row.stream().map(Binding::name).toList(), row.stream().map(Binding::value).toList());
  }

  List<Plan.Output> outputs() {
    return LazyList.view(values.size(), i -> new Plan.Output(Slot.of(i), values.get(i)));
  }

  static SqlException missing(String name, Spot spot, List<String> known) {
    return new SqlException(
        spot, "There is no column " + Symbol.shown(name) + "." + Schema.hint(name, known));
  }
}
