package dev.assay.check.foreign;

import dev.assay.check.Severity;
import dev.assay.check.rule.CheckedTable;
import dev.assay.check.rule.OtherTable;
import dev.assay.check.rule.ReferencesRule;
import dev.assay.check.rule.RuleInputs;
import dev.assay.check.rule.RuleSettings;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a contract's other tables beside the source, for its relationships and its SQL. */
record OdcsNeighbours(
    Job job,
    RuleInputs inputs,
    List<OdcsTable> tables,
    OdcsTable own,
    Optional<SourceSpec> source) {
  /** What comes before a table's name in a file's path or a database's address, and what after. */
  private static final Pattern FILE = Pattern.compile("(.*/)?([^/.]*)(\\..*)?");

  private static final Pattern TABLE = Pattern.compile("(.*[#.])?([^#.]*)()");

  /** A table and one of its properties, as a relationship names them. */
  private record Reference(String table, String property) {
    static Reference of(String text) {
      String[] path = text.replaceFirst("^/", "").split("/", -1);
      if (path.length == 4 && path[0].equals("schema")) {
        return new Reference(path[1], path[3]);
      }
      int dot = text.indexOf('.');
      return new Reference(text.substring(0, Math.max(0, dot)), text.substring(dot + 1));
    }
  }

  /** The name of a source's table, without its folder, ending or dataset. */
  static String stem(SourceSpec source) {
    return parts(source).map(parts -> parts.group(2)).orElse("");
  }

  /** A query in which the contract's tables are called by their names. */
  Query query(String text, Place place) {
    return inputs.query(
        text, place, from -> from instanceof From.Named named ? renamed(named) : from);
  }

  /** {@code column} is the property that the relationship is written under, if any. */
  void addLink(OdcsRules rules, YamlNode link, Optional<Expr.Name> column) {
    List<Reference> to = link.get("to").texts().stream().map(Reference::of).toList();
    List<Expr.Name> from =
        column
            .map(List::of)
            .orElseGet(
                () ->
                    link.get("from").texts().stream()
                        .map(text -> column(own, Reference.of(text), link))
                        .toList());
    if (from.isEmpty() || (column.isEmpty() && from.size() != to.size())) {
      throw link.error("A relationship needs one entry of 'to' for each of 'from'.");
    }
    // Under a property, each target is a relationship of its own.
    for (List<Reference> target :
        column.isPresent() ? to.stream().map(List::of).toList() : List.of(to)) {
      String names = String.join(",", from.stream().map(Expr.Name::name).toList());
      RuleSettings settings = rules.settings("relationship:" + names, Severity.ERROR);
      String table = target.get(0).table();
      Optional<SourceSpec> other = find(table);
      if (other.isEmpty()) {
        rules.cannotTest(settings, "there is no table " + table + " beside the source");
      } else if (from.stream().allMatch(name -> rules.has(name.name()))) {
        List<Expr.Name> keys =
            target.stream()
                .map(
                    each ->
                        OdcsTable.among(tables, table)
                            .map(found -> column(found, each, link))
                            .orElse(name(each.property(), link)))
                .toList();
        rules.add(
            new ReferencesRule(
                settings, from, new OtherTable(inputs.source(other.get()), link.place()), keys));
      }
    }
  }

  private From renamed(From.Named named) {
    String last = named.name().substring(named.name().lastIndexOf('.') + 1);
    Optional<String> location =
        OdcsTable.isCalled(own.node(), last) || OdcsTable.isCalled(own.node(), named.name())
            ? Optional.of(CheckedTable.SOURCE)
            : OdcsTable.among(tables, last)
                .flatMap(table -> find(last))
                .map(OdcsNeighbours::absolute);
    return location
        .<From>map(
            name ->
                new From.Named(
                    name,
                    Objects.requireNonNullElse(named.alias(), last),
                    named.catalog(),
                    named.spot()))
        .orElse(named);
  }

  /** The source with another table's name in the place of its own, if there is such a thing. */
  private Optional<SourceSpec> find(String table) {
    if (OdcsTable.isCalled(own.node(), table)) {
      return source;
    }
    Matcher parts = source.flatMap(OdcsNeighbours::parts).orElse(null);
    if (parts == null || !table.matches("[\\w -]+")) {
      return Optional.empty();
    }
    return OdcsTable.among(tables, table)
        .map(found -> OdcsTable.namesOf(found.node()))
        .orElse(List.of(table))
        .stream()
        .map(
            name ->
                Objects.toString(parts.group(1), "") + name + Objects.toString(parts.group(3), ""))
        .map(address -> new SourceSpec(address, source.get().base(), ReadOptions.NONE))
        .filter(this::exists)
        .findFirst();
  }

  private boolean exists(SourceSpec spec) {
    try {
      job.catalog().open(spec);
      return true;
    } catch (AssayException e) {
      return false;
    }
  }

  private static Expr.Name column(OdcsTable table, Reference reference, YamlNode link) {
    return name(
        table
            .property(reference.property())
            .map(found -> OdcsTable.namesOf(found).get(0))
            .orElse(reference.property()),
        link);
  }

  private static Expr.Name name(String name, YamlNode link) {
    return new Expr.Name(name, new Spot(link.place()));
  }

  private static String absolute(SourceSpec spec) {
    return Locations.namesFiles(spec)
        ? spec.base().resolve(spec.location()).toAbsolutePath().toString()
        : spec.address();
  }

  private static Optional<Matcher> parts(SourceSpec source) {
    boolean isFile =
        !source.address().contains("#")
            && (Locations.namesFiles(source) || source.address().matches("(s3|gs|https?)://.*"));
    return Optional.of((isFile ? FILE : TABLE).matcher(source.address())).filter(Matcher::matches);
  }
}
