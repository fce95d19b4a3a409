package dev.assay.session;

import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.error.Remedy;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The typed values behind {@code @name} in expressions and {@code ${name}} in locations. */
public final class Parameters {
  public static final String RUN_DATE = "run_date";
  private static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{([^{}]*)(}?)");
  private static final String ENVIRONMENT = "env.";

  private final Map<String, ParameterText> byName = new LinkedHashMap<>();
  private final LocalDate runDate;
  private final Secrets secrets;
  private final StoredRoutines routines;

  private final Consumer<Parameter> watcher;
  private final boolean needsValues;

  Parameters(
      Collection<ParameterText> parameters,
      LocalDate runDate,
      Secrets secrets,
      StoredRoutines routines,
      Consumer<Parameter> watcher) {
    this(parameters, runDate, secrets, routines, watcher, true);
  }

  private Parameters(
      Collection<ParameterText> parameters,
      LocalDate runDate,
      Secrets secrets,
      StoredRoutines routines,
      Consumer<Parameter> watcher,
      boolean needsValues) {
    this.watcher = watcher;
    this.needsValues = needsValues;
    parameters.forEach(each -> byName.put(Schema.key(each.name()), each));
    this.runDate = runDate;
    this.secrets = secrets;
    this.routines = routines;
  }

  /** These parameters, with the type and the default that a file declares for one. */
  public Parameters declaring(ParameterText declared) {
    ParameterText given = byName.getOrDefault(Schema.key(declared.name()), declared);
    if (given.type().isPresent()
        && declared.type().filter(type -> !type.sameAs(given.type().get())).isPresent()) {
      throw new AssayException(
          "The parameter "
              + declared.name()
              + " is declared "
              + declared.type().get()
              + ", and given as "
              + given.type().get()
              + ". Leave the type out of --param.");
    }
    ParameterText merged =
        new ParameterText(declared.name(), declared.type().or(given::type), given.value());
    var unused = needsValues ? merged.requireValue().typed() : merged.typed();
    List<ParameterText> all = new ArrayList<>(byName.values());
    all.add(merged);
    return new Parameters(all, runDate, secrets, routines, watcher, needsValues);
  }

  /** These parameters, with more values and perhaps another run date. */
  public Parameters with(List<ParameterText> values, Optional<LocalDate> day) {
    List<ParameterText> all = new ArrayList<>(byName.values());
    all.addAll(values);
    return new Parameters(all, day.orElse(runDate), secrets, routines, watcher, needsValues);
  }

  /** The same, where a declared parameter without a value is NULL. */
  public Parameters needingNoValues() {
    return new Parameters(byName.values(), runDate, secrets, routines, watcher, false);
  }

  /** The stored functions, which a file's expressions can call. */
  public StoredRoutines routines() {
    return routines;
  }

  public List<String> names() {
    return byName.values().stream().map(ParameterText::name).toList();
  }

  /** What {@code @name} stands for. The name is found in any case. */
  public Optional<Parameter> find(String name) {
    Optional<Parameter> found = lookUp(name);
    found.ifPresent(watcher);
    return found;
  }

  private Optional<Parameter> lookUp(String name) {
    return name.equalsIgnoreCase(RUN_DATE)
        ? Optional.of(Parameter.of(RUN_DATE, Type.DATE, runDate))
        : Optional.ofNullable(byName.get(Schema.key(name))).map(ParameterText::typed);
  }

  /** A location with its {@code ${name}} and {@code ${env.NAME}} filled in. */
  public String expand(String location) {
    StringBuilder done = new StringBuilder();
    Matcher found = REFERENCE.matcher(location);
    int end = 0;
    while (found.find()) {
      done.append(location, end, found.start());
      end = found.end();
      String name = found.group(2);
      if (!found.group(1).isEmpty()) {
        done.append(found.group().substring(1));
      } else if (found.group(3).isEmpty()) {
        throw new AssayException("This ${ is never closed. To mean those two signs, write $${.");
      } else if (name.startsWith(ENVIRONMENT)) {
        String after = location.substring(end).split("[$*?]", -1)[0];
        done.append(secrets.reveal(done.toString(), name.substring(ENVIRONMENT.length()), after));
      } else if (name.equalsIgnoreCase(RUN_DATE)) {
        done.append(runDate);
      } else {
        ParameterText used = require(name).requireValue();
        watcher.accept(Parameter.of(used.name(), Type.STRING, used.value().orElseThrow()));
        done.append(used.value().orElseThrow());
      }
    }
    return done.append(location.substring(end)).toString();
  }

  private ParameterText require(String name) {
    ParameterText found = byName.get(Schema.key(name));
    if (found == null) {
      throw new AssayException(
              "There is no parameter " + name + "." + Names.didYouMean(name, names()))
          .advising(
              Remedy.Kind.PARAMETER,
              "Give --param " + name + "=VALUE, or declare it under params.");
    }
    return found;
  }
}
