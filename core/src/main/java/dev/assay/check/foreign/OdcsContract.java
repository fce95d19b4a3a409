package dev.assay.check.foreign;

import dev.assay.check.CheckOptions;
import dev.assay.check.ChecksFile;
import dev.assay.check.Severity;
import dev.assay.check.rule.FreshnessRule;
import dev.assay.check.rule.RuleInputs;
import dev.assay.check.rule.SeriesKeys;
import dev.assay.check.rule.UniqueRule;
import dev.assay.check.rule.UnmetRule;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.series.Spans;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.spelling.NumberText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads one table of an Open Data Contract Standard 3.0 or 3.1 contract. */
public final class OdcsContract {
  private static final Map<String, Duration> UNITS =
      Map.of(
          "s",
          Duration.ofSeconds(1),
          "m",
          Duration.ofMinutes(1),
          "h",
          Duration.ofHours(1),
          "d",
          Duration.ofDays(1),
          "w",
          Duration.ofDays(7),
          "y",
          Duration.ofDays(365));

  private final YamlNode root;
  private final List<OdcsTable> tables;
  private final OdcsRules rules;

  private OdcsContract(YamlNode root, List<OdcsTable> tables, OdcsRules rules) {
    this.root = root;
    this.tables = tables;
    this.rules = rules;
  }

  public static boolean recognises(YamlNode root) {
    return root.isMap() && root.has("apiVersion") && root.has("kind");
  }

  public static ChecksFile read(Job job, YamlNode root, CheckOptions options, RuleInputs inputs) {
    YamlNode version = root.get("apiVersion");
    if (!version.text().startsWith("v3")) {
      throw ForeignRules.refusal(version, "ODCS " + version.text());
    }
    List<OdcsTable> tables = OdcsTable.list(root, "schema").stream().map(OdcsTable::new).toList();
    Optional<SourceSpec> source = options.source().or(() -> localServer(root));
    Optional<Schema> columns =
        source.map(spec -> job.catalog().open(spec).source().table().schema());
    OdcsRules rules = new OdcsRules(columns);
    OdcsContract contract = new OdcsContract(root, tables, rules);
    Optional<OdcsTable> table = contract.choose(options.table(), source, columns);
    table.ifPresent(
        chosen ->
            contract.addTable(chosen, new OdcsNeighbours(job, inputs, tables, chosen, source)));
    OdcsTable.list(root, "slaProperties")
        .forEach(promise -> contract.addServiceLevel(promise, table));
    if (rules.rules().isEmpty()) {
      throw root.error("This contract has no property, quality rule or latency to test.");
    }
    rules.passOthers(
        root,
        "apiVersion",
        "kind",
        "version",
        "status",
        "schema",
        "slaProperties",
        "slaDefaultElement");
    Optional<YamlNode> name = root.find("name").or(() -> root.find("id"));
    return new ChecksFile(
        root.file(),
        source.map(
            spec -> spec.withOptions(table.map(OdcsTypes::readOptions).orElse(ReadOptions.NONE))),
        "the contract" + name.map(found -> " " + found.text()).orElse(""),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        rules.rules(),
        List.of(),
        inputs.sources(),
        rules.remarks());
  }

  /** The file of a contract's only server, if that is local. No other server is ever contacted. */
  private static Optional<SourceSpec> localServer(YamlNode root) {
    List<YamlNode> servers = OdcsTable.list(root, "servers");
    return servers.stream()
        .filter(
            server ->
                servers.size() == 1
                    && server.find("type").filter(type -> type.text().equals("local")).isPresent())
        .flatMap(server -> server.find("path").stream())
        .map(YamlNode::text)
        .filter(path -> !path.contains("://"))
        .map(path -> new SourceSpec(path, root.base(), ReadOptions.NONE))
        .findFirst();
  }

  /** The table that is named; or the one that the source is named after; or that it alone fits. */
  private Optional<OdcsTable> choose(
      Optional<String> named, Optional<SourceSpec> source, Optional<Schema> columns) {
    List<String> names = tables.stream().map(OdcsTable::name).toList();
    if (named.isPresent()) {
      return Optional.of(
          OdcsTable.among(tables, named.get())
              .orElseThrow(
                  () ->
                      root.error(
                          "The contract has no table "
                              + named.get()
                              + "."
                              + Schema.hint(named.get(), names))));
    }
    if (tables.size() <= 1) {
      return tables.stream().findFirst();
    }
    List<OdcsTable> fitting =
        tables.stream().filter(table -> columns.filter(table::fits).isPresent()).toList();
    return Optional.of(
        source
            .flatMap(spec -> OdcsTable.among(tables, OdcsNeighbours.stem(spec)))
            .or(() -> fitting.stream().filter(table -> fitting.size() == 1).findFirst())
            .orElseThrow(
                () ->
                    root.get("schema")
                        .error(
                            "The contract has the tables "
                                + Figures.list(names, 8)
                                + ". Choose one with --table.")));
  }

  private void addTable(OdcsTable table, OdcsNeighbours neighbours) {
    OdcsQuality quality = new OdcsQuality(rules, table, neighbours);
    List<YamlNode> parts =
        table.properties().stream()
            .filter(property -> OdcsProperty.flag(property, "primaryKey"))
            .toList();
    List<Expr.Name> key =
        parts.stream().flatMap(property -> rules.column(property).stream()).toList();
    // A key that lacks a column is reported as that.
    if (!key.isEmpty() && key.size() == parts.size()) {
      rules.add(UniqueRule.key(key));
    }
    for (YamlNode property : table.properties()) {
      Optional<Expr.Name> column = rules.column(property);
      if (column.isEmpty()) {
        String name = OdcsTable.namesOf(property).get(0);
        rules.add(
            new UnmetRule(
                rules.settings("absent:" + name, Severity.ERROR),
                "absent",
                "The table has no column " + name));
        continue;
      }
      new OdcsProperty(rules).add(property, column.get());
      OdcsTable.list(property, "quality").forEach(rule -> quality.add(rule, column));
      OdcsTable.list(property, "relationships")
          .forEach(link -> neighbours.addLink(rules, link, column));
    }
    OdcsTable.list(table.node(), "quality").forEach(rule -> quality.add(rule, Optional.empty()));
    OdcsTable.list(table.node(), "relationships")
        .forEach(link -> neighbours.addLink(rules, link, Optional.empty()));
    rules.passOthers(table.node(), "logicalType", "properties", "quality", "relationships");
    if (tables.size() > 1) {
      rules.pass("the tables other than " + table.name());
    }
  }

  /** Of the service levels, only latency shows in the rows. */
  private void addServiceLevel(YamlNode promise, Optional<OdcsTable> table) {
    String property = promise.get("property").text();
    if (!Set.of("latency", "ly", "freshness").contains(Schema.key(property))) {
      rules.pass("the service level " + property);
      return;
    }
    List<String> elements =
        promise
            .find("element")
            .or(() -> root.find("slaDefaultElement"))
            .map(element -> List.of(element.text().split("\\s*,\\s*")))
            .orElseGet(() -> partitions(table));
    if (elements.isEmpty()) {
      rules.pass("a latency that names no element");
    }
    for (String element : elements) {
      int dot = element.lastIndexOf('.');
      Optional<OdcsTable> owner =
          dot < 0 ? Optional.empty() : OdcsTable.among(tables, element.substring(0, dot));
      if (owner.isEmpty() || owner.equals(table)) {
        addLatency(promise, element.substring(dot + 1), table);
      }
    }
  }

  private void addLatency(YamlNode promise, String element, Optional<OdcsTable> table) {
    Optional<YamlNode> property = table.flatMap(found -> found.property(element));
    String column = property.flatMap(rules::column).map(Expr.Name::name).orElse(element);
    if (!rules.has(column)) {
      rules.pass("the latency of " + element + ", which this table lacks");
      return;
    }
    SeriesKeys keys =
        new SeriesKeys(
            promise.place(), Optional.of(Sql.column(column)), List.of(), Optional.of(Sql.TRUE));
    rules.add(
        new FreshnessRule(
            rules.settings("latency:" + column, Severity.ERROR),
            keys,
            span(promise),
            property.flatMap(OdcsTypes::zone)));
  }

  private static List<String> partitions(Optional<OdcsTable> table) {
    return table.stream()
        .flatMap(found -> found.properties().stream())
        .filter(
            property ->
                OdcsProperty.flag(property, "partitioned")
                    && OdcsTypes.of(property).filter(Type::isTemporal).isPresent())
        .map(property -> property.get("name").text())
        .toList();
  }

  private static Duration span(YamlNode promise) {
    YamlNode value = promise.get("value");
    String unit = Schema.key(promise.find("unit").map(YamlNode::text).orElse(""));
    if (unit.isEmpty()) {
      try {
        return Duration.parse(value.text());
      } catch (DateTimeParseException e) {
        return value.placing(() -> Spans.parse(value.text()));
      }
    }
    NumberText number = NumberText.parse(value.text(), '.');
    if (number == null
        || !unit.matches(
            "s(ec(ond)?s?)?|m(in(ute)?s?)?|h(rs?|ours?)?|d(ays?)?|w(eeks?)?|y(rs?|ears?)?")) {
      throw promise.error(
          "A latency takes a number, and a unit from seconds to years, such as 4 and d.");
    }
    long seconds = Objects.requireNonNull(UNITS.get(unit.substring(0, 1))).toSeconds();
    return Duration.ofSeconds(
        new BigDecimal(number.plain()).multiply(BigDecimal.valueOf(seconds)).longValue());
  }
}
