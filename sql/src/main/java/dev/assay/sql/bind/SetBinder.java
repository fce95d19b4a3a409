package dev.assay.sql.bind;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Binds a set operation, by giving all its inputs the same columns. */
final class SetBinder {
  private final Query.SetOperation set;

  SetBinder(Query.SetOperation set) {
    this.set = set;
  }

  Relation bind(List<Relation> relations) {
    List<Plan> inputs = relations.stream().map(Relation::plan).toList();
    Query.ByName byName = set.byName();
    List<String> names = byName == null ? inputs.get(0).schema().names() : names(byName, inputs);
    List<Projection> projections = inputs.stream().map(Projection::new).toList();
    if (byName == null) {
      inputs.forEach(input -> requireWidth(set, names.size(), input));
    }
    List<List<Term>> columns = new ArrayList<>();
    for (String name : names) {
      List<Term> values = new ArrayList<>();
      for (int i = 0; i < inputs.size(); i++) {
        int position = byName == null ? columns.size() : inputs.get(i).schema().indexOf(name);
        values.add(position < 0 ? Terms.literal(null) : projections.get(i).values().get(position));
      }
      String column = byName == null ? String.valueOf(columns.size() + 1) : name;
      columns.add(
          Fitting.common(
              values,
              set.spot(),
              "The values of column " + column + " of " + set.operator() + " need one type"));
    }
    List<Plan> aligned =
        IntStream.range(0, inputs.size())
            .mapToObj(
                i ->
                    projections
                        .get(i)
                        .giving(names, columns.stream().map(column -> column.get(i)).toList()))
            .toList();
    return new Relation(
        new Plan.Combine(schema(names, columns), set.operator(), aligned),
        relations.get(0).valueTable());
  }

  static void requireWidth(Query.SetOperation set, int width, Plan input) {
    if (input.slots().size() != width) {
      throw new SqlException(
          set.spot(),
          "The queries of "
              + set.operator()
              + " have "
              + width
              + " and "
              + input.slots().size()
              + " columns.");
    }
  }

  private Schema schema(List<String> names, List<List<Term>> columns) {
    Schema schema =
        new Schema(
            IntStream.range(0, names.size())
                .mapToObj(
                    i ->
                        new Column(
                            names.get(i),
                            columns.get(i).get(0).type(),
                            false,
                            Terms.sharedTyping(columns.get(i))))
                .toList());
    if (set.operator().equals("UNION ALL")) {
      return schema;
    }
    columns.forEach(column -> ExprBinder.groupable(column.get(0), set.spot()));
    return schema.withoutWrittenText();
  }

  private List<String> names(Query.ByName byName, List<Plan> inputs) {
    List<Schema> schemas = inputs.stream().map(Plan::schema).toList();
    Map<String, String> all = new LinkedHashMap<>();
    for (Schema schema : schemas) {
      for (String name : byName.on().isEmpty() ? schema.names() : byName.on()) {
        if (name.isEmpty() || schema.isRepeated(name)) {
          throw wrong(
              name.isEmpty()
                  ? "a column has no name. Give it one with AS."
                  : "a query has two columns called " + name + ".");
        }
        all.putIfAbsent(Schema.key(name), name);
      }
    }
    Predicate<String> everywhere =
        name -> schemas.stream().allMatch(schema -> schema.indexOf(name) >= 0);
    Predicate<String> belongs =
        switch (byName.mode()) {
          case STRICT, INNER -> everywhere;
          case LEFT -> name -> schemas.get(0).indexOf(name) >= 0;
          case FULL -> name -> schemas.stream().anyMatch(schema -> schema.indexOf(name) >= 0);
        };
    boolean strict = byName.mode() == Query.ByName.Mode.STRICT;
    for (String name : all.values()) {
      if (!belongs.test(name) && (strict || !byName.on().isEmpty())) {
        throw wrong(
            "a query lacks the column "
                + name
                + ". Write FULL before it to fill in NULL, or INNER to leave the column out.");
      }
    }
    List<String> names = all.values().stream().filter(belongs).toList();
    if (strict && schemas.stream().anyMatch(schema -> schema.all().size() != names.size())) {
      throw wrong(
          "a query has columns that ON does not list. Write INNER before it to leave them out.");
    }
    if (names.isEmpty()
        || (byName.mode() == Query.ByName.Mode.LEFT
            && schemas.stream()
                .anyMatch(schema -> names.stream().allMatch(name -> schema.indexOf(name) < 0)))) {
      throw wrong("the queries share no column.");
    }
    return names;
  }

  private SqlException wrong(String problem) {
    return new SqlException(
        set.spot(), set.operator() + " matches columns by name here, and " + problem);
  }
}
