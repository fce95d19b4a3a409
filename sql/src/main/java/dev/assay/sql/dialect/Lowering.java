package dev.assay.sql.dialect;

import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Overload;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call on its way to an engine's text: its arguments, and the pieces that bodies build on.
 *
 * @param arguments already of the operands' types, and safe to put beside any operator
 */
public record Lowering(
    Site site,
    String name,
    List<Operand> operands,
    List<String> arguments,
    Type type,
    Suffixes suffixes) {
  /** Where the call is being written. {@code number} is for its errors. */
  public record Site(Syntax syntax, Notes notes, int number, boolean safe) {}

  /** A sort key and its text. */
  public record Sorting(SortKey key, String text) {}

  /** An aggregate's or a window function's clauses. Each text may be empty. */
  public record Suffixes(
      Modifiers modifiers, List<Sorting> orderBy, List<String> filters, String window) {
    static final Suffixes NONE = new Suffixes(Modifiers.NONE, List.of(), List.of(), "");
  }

  public Syntax syntax() {
    return site.syntax();
  }

  public Modifiers modifiers() {
    return suffixes.modifiers();
  }

  public boolean isSafe() {
    return site.safe();
  }

  public String argument(int index) {
    return arguments.get(index);
  }

  public Type typeOf(int index) {
    return operands.get(index).type();
  }

  /** The argument's value, if it is known and not NULL. */
  public @Nullable Object known(int index) {
    return operands.get(index).value();
  }

  public String string(String text) {
    return syntax().string(text);
  }

  /** As the result's type. */
  public String cast(String text) {
    return syntax().cast(text, type);
  }

  public String micros(int index) {
    return syntax().micros(argument(index), typeOf(index));
  }

  /** The result, from its microseconds. */
  public String ofMicros(String micros) {
    return syntax().ofMicros(micros, type);
  }

  public String fill(String template) {
    return Template.fill(template, this);
  }

  /** The body that the tables call {@code @name}. */
  public String run(String body) {
    return syntax().body(body).apply(this);
  }

  /** An error with these words, or NULL under SAFE. */
  public String fail(String message) {
    return cast(isSafe() ? "NULL" : syntax().raise(string(mark() + message)));
  }

  /** What goes before the words of this call's errors. */
  public String mark() {
    return site.notes().mark(site.number());
  }

  public String matches(String text, String regex) {
    site.notes().noteCost();
    return syntax().matches(text, regex);
  }

  /** This same call, run by its Java body. Ask only for text that will be used. */
  public String java() {
    return java(name);
  }

  public String java(String function) {
    site.notes().noteJava();
    return Wire.call(this, function);
  }

  /** Another call at the same place, of values given as text. */
  public Lowering with(String function, Type result, List<Type> types, List<String> texts) {
    return new Lowering(
        site, function, types.stream().map(Operand::of).toList(), texts, result, suffixes);
  }

  /** A Java body of one value. */
  public String javaOf(String function, Type result, String value, Type type) {
    return with(function, result, List.of(type), List.of(value)).java();
  }

  /** Another function of the table at the same place, given all its arguments in its own types. */
  public String calling(String function, List<Operand> others, List<String> texts) {
    Overload overload = Functions.resolve(function, others, List.of());
    return new Lowering(site, function, others, texts, overload.result(), suffixes)
        .text(syntax().template(overload.signature()));
  }

  /** This call by a body of a function table. */
  String text(String body) {
    return body.startsWith("@") ? run(body.substring(1)) : fill(body);
  }

  /** A CAST at the same place. */
  public String convert(String value, Type from, Type to) {
    return with("CAST", to, List.of(from), List.of(value)).run("cast");
  }

  public Lowering withArguments(List<String> texts) {
    return new Lowering(site, name, operands, texts, type, suffixes);
  }

  public Lowering safely() {
    return new Lowering(
        new Site(syntax(), site.notes(), site.number(), true),
        name,
        operands,
        arguments,
        type,
        suffixes);
  }

  /** The same aggregate, of only the rows that pass one more test. */
  public Lowering where(String condition) {
    List<String> filters =
        Stream.concat(suffixes.filters().stream(), Stream.of(condition)).toList();
    return new Lowering(
        site,
        name,
        operands,
        arguments,
        type,
        new Suffixes(modifiers(), suffixes.orderBy(), filters, suffixes.window()));
  }

  /** The same aggregate, with another text, of the same order, for one of its sort keys. */
  Lowering sortedBy(String key, String other) {
    List<Sorting> order =
        suffixes.orderBy().stream()
            .map(each -> each.text().equals(key) ? new Sorting(each.key(), other) : each)
            .toList();
    return new Lowering(
        site,
        name,
        operands,
        arguments,
        type,
        new Suffixes(modifiers(), order, suffixes.filters(), suffixes.window()));
  }

  public CallException refusal(String construct) {
    return new CallException(construct + " is not supported on " + syntax().name() + ".");
  }
}
