package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.error.Place;
import dev.assay.session.Parameters;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A scalar, list or map of a YAML file. Scalars stay as typed ({@code NO}, {@code 007}) until a
 * getter asks for a type; every getter fails with the node's place.
 */
public final class YamlNode {
  /** One key of a map, with its value. */
  public record Entry(String key, YamlNode keyNode, YamlNode value) {}

  private enum Shape {
    PLAIN,
    QUOTED,
    LIST,
    MAP
  }

  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

  private final Site site;
  private final Span span;
  private final Shape shape;
  private final String value;
  private final List<YamlNode> items;
  private final Map<String, Entry> entries;

  private YamlNode(
      Site site,
      Span span,
      Shape shape,
      String value,
      List<YamlNode> items,
      Map<String, Entry> entries) {
    this.site = site;
    this.span = span;
    this.shape = shape;
    this.value = value;
    this.items = items;
    this.entries = entries;
  }

  static YamlNode scalar(Site site, String value, boolean plain) {
    Shape shape = plain ? Shape.PLAIN : Shape.QUOTED;
    return new YamlNode(site, site.span(), shape, value, List.of(), Map.of());
  }

  static YamlNode list(Site site, List<YamlNode> items) {
    return new YamlNode(site, site.span(), Shape.LIST, "", List.copyOf(items), Map.of());
  }

  static YamlNode map(Site site, Map<String, Entry> entries) {
    return new YamlNode(site, site.span(), Shape.MAP, "", List.of(), entries);
  }

  public Place place() {
    return site.place();
  }

  public Path file() {
    return site.file();
  }

  /** The folder that the file's relative paths start from. */
  public Path base() {
    Path parent = site.file().getParent();
    return parent == null ? Path.of("") : parent;
  }

  public boolean isMap() {
    return shape == Shape.MAP;
  }

  public boolean isList() {
    return shape == Shape.LIST;
  }

  public boolean isScalar() {
    return !isMap() && !isList();
  }

  /** Whether nothing, {@code ~} or {@code null} is written, without quotes. */
  public boolean isNull() {
    return shape == Shape.PLAIN && NULLS.contains(value);
  }

  /** Whether this is a scalar in quotes, or a block of text. */
  public boolean isQuoted() {
    return shape == Shape.QUOTED;
  }

  /** A scalar as typed. The word {@code null} is text here; only nothing at all is refused. */
  public String text() {
    if (!isScalar()) {
      throw mustBe("one value" + (span.flow() ? " (put quotes around text with { } or [ ])" : ""));
    }
    if (isNothing()) {
      throw error(site.label() + " has no value. Give one, or remove it.");
    }
    return value;
  }

  public boolean bool() {
    return choice(List.of("true", "false")).equals("true");
  }

  public long integer() {
    if (!isScalar() || !text().matches("[-+]?[0-9]{1,18}")) {
      throw mustBe("a whole number");
    }
    return Long.parseLong(text());
  }

  /** A percentage, such as 10%, as a share of one. */
  public double share() {
    if (!text().matches("\\d+(\\.\\d+)? ?%")) {
      throw error("Expected a percentage, such as 10%.");
    }
    return Double.parseDouble(text().replace("%", "")) / 100;
  }

  /** One of these words, matched in any case. */
  public String choice(List<String> words) {
    String typed = text();
    for (String word : words) {
      if (word.equalsIgnoreCase(typed)) {
        return word;
      }
    }
    throw error(
        site.label()
            + " cannot be '"
            + typed
            + "'."
            + Names.didYouMean(typed, words)
            + " Use one of: "
            + String.join(", ", words)
            + ".");
  }

  /** The constant whose name this is, in any case. */
  public <E extends Enum<E>> E choice(Class<E> type) {
    E[] constants = type.getEnumConstants();
    List<String> words =
        Arrays.stream(constants).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    return constants[words.indexOf(choice(words))];
  }

  /** The items of a list; none where nothing is written. */
  public List<YamlNode> items() {
    if (!isList() && !isNull()) {
      throw mustBe("a list");
    }
    return items;
  }

  /** The items of a list, or this node alone. */
  public List<YamlNode> oneOrMore() {
    return isList() ? items : List.of(this);
  }

  /** A list of scalars, or one scalar. */
  public List<String> texts() {
    return oneOrMore().stream().map(YamlNode::text).toList();
  }

  /** The entries of a map, in order; none where nothing is written. */
  public List<Entry> entries() {
    return List.copyOf(asMap().values());
  }

  public List<String> keys() {
    return List.copyOf(asMap().keySet());
  }

  public boolean has(String key) {
    return asMap().containsKey(key);
  }

  public Optional<YamlNode> find(String key) {
    return Optional.ofNullable(asMap().get(key)).map(Entry::value);
  }

  /** The value of a key that must be there. */
  public YamlNode get(String key) {
    return find(key).orElseThrow(() -> error(site.label() + " needs the key '" + key + "'."));
  }

  /** Refuses any other key, naming the nearest allowed one. */
  public YamlNode allowKeys(String... allowed) {
    return allowKeys(List.of(allowed));
  }

  public YamlNode allowKeys(Collection<String> allowed) {
    for (Entry entry : entries()) {
      if (!allowed.contains(entry.key())) {
        String hint = Names.didYouMean(entry.key(), allowed);
        if (hint.isEmpty() && span.flow() && entry.value().isNothing()) {
          hint = " Inside { }, put quotes around text that holds a comma.";
        } else if (hint.isEmpty()) {
          hint = " The keys here are: " + String.join(", ", allowed) + ".";
        }
        throw entry.keyNode().error("Unknown key '" + entry.key() + "'." + hint);
      }
    }
    return this;
  }

  /** The only one of these keys that the map holds. */
  public Entry oneOf(Collection<String> keys) {
    List<Entry> found = entries().stream().filter(entry -> keys.contains(entry.key())).toList();
    if (found.isEmpty()) {
      throw error(site.label() + " needs one of: " + String.join(", ", keys) + ".");
    }
    if (found.size() > 1) {
      String both = "'" + found.get(0).key() + "' and '" + found.get(1).key() + "'";
      throw found.get(1).keyNode().error(both + " cannot stand together. Give each its own item.");
    }
    return found.get(0);
  }

  /** Requires {@code assay: 1} of a file's top level. */
  public YamlNode requireVersion() {
    YamlNode version =
        find("assay").orElseThrow(() -> error("The file must start with the line 'assay: 1'."));
    if (!version.text().equals("1")) {
      throw version.error(
          "This file is in format " + version.text() + ", and this Assay reads format 1.");
    }
    return this;
  }

  /** A GoogleSQL expression, whose errors point into the file. */
  public Expr expr() {
    return expr(Catalog.EMPTY);
  }

  /** An expression whose subqueries may read these tables. */
  public Expr expr(Catalog catalog) {
    return sql().expr(catalog);
  }

  public Query query(Catalog catalog) {
    return sql().query(catalog);
  }

  /** Sort keys, as a list or with commas, each perhaps with DESC. */
  public List<Expr> sortKeys() {
    return oneOrMore().stream().flatMap(key -> key.sql().sortKeys()).toList();
  }

  /** One column name or a list of them, each with its place. */
  public List<Expr.Name> names() {
    return oneOrMore().stream()
        .map(name -> new Expr.Name(name.text(), new Spot(name.place())))
        .toList();
  }

  /**
   * A scalar as a value of a type; as text where it is none, which then fails to compile beside
   * that type.
   */
  public Expr value(Type type) {
    return Scalar.literal(text(), type);
  }

  public Type type() {
    return Sql.parseType(text(), place());
  }

  /** A path, address or table's name, with its {@code ${…}} filled in. */
  public String location() {
    return site.parameters()
        .map(known -> placing(() -> known.expand(text())))
        .orElseGet(this::text);
  }

  /** A path, relative to the file. */
  public Path path() {
    try {
      return base().resolve(location());
    } catch (InvalidPathException e) {
      throw new AssayException(place(), "This is not a path: " + e.getReason() + ".", e);
    }
  }

  /** A source: a location, or a map of {@code path} and reading options. */
  public SourceSpec source() {
    return SourceBlock.read(this, List.of());
  }

  /** This node as Strings, Lists and ordered Maps. Where nothing is written, the empty string. */
  public Object plain() {
    return asJava(YamlNode::written);
  }

  /** The same with an empty Optional for null, which {@link YamlText} writes back as null. */
  public Object rewritable() {
    return asJava(scalar -> scalar.isNull() ? Optional.empty() : scalar.value);
  }

  /** An error at this node. */
  public AssayException error(String problem) {
    return new AssayException(place(), problem);
  }

  /** Runs work, and gives this node's place to a failure that has none. */
  public <T> T placing(Supplier<T> work) {
    return Placing.at(place(), work);
  }

  Span span() {
    return span;
  }

  String written() {
    return value;
  }

  boolean isNothing() {
    return shape == Shape.PLAIN && value.isEmpty();
  }

  /** This node, where an alias stands for it. */
  YamlNode at(Span alias) {
    return new YamlNode(site, alias, shape, value, items, entries);
  }

  /** This node and all below it, in the scope of some parameters. */
  YamlNode with(Parameters parameters) {
    Map<String, Entry> bound = new LinkedHashMap<>();
    entries.forEach(
        (key, entry) ->
            bound.put(key, new Entry(key, entry.keyNode(), entry.value().with(parameters))));
    return new YamlNode(
        site.with(parameters),
        span,
        shape,
        value,
        items.stream().map(item -> item.with(parameters)).toList(),
        bound);
  }

  boolean isAlias() {
    return !span.equals(site.span());
  }

  static String inSentence(String label) {
    return Character.toLowerCase(label.charAt(0)) + label.substring(1);
  }

  private EmbeddedSql sql() {
    return new EmbeddedSql(site, text());
  }

  private Object asJava(Function<YamlNode, Object> scalar) {
    if (isScalar()) {
      return scalar.apply(this);
    }
    if (isList()) {
      return items.stream().map(item -> item.asJava(scalar)).toList();
    }
    Map<String, Object> map = new LinkedHashMap<>();
    entries.forEach((key, entry) -> map.put(key, entry.value().asJava(scalar)));
    return map;
  }

  private Map<String, Entry> asMap() {
    if (!isMap() && !isNull()) {
      throw mustBe("keys with values");
    }
    return entries;
  }

  private AssayException mustBe(String wanted) {
    String shown = value.length() > 40 ? value.substring(0, 40) + "..." : value;
    String found = isMap() ? "a map" : isList() ? "a list" : "'" + shown + "'";
    return error(site.label() + " must be " + wanted + ", not " + found + ".");
  }
}
