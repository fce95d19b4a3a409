package dev.assay.session;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.error.Remedy;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A parameter as someone wrote it: given to a command, or declared in a file.
 *
 * @param value empty for a declaration without a default
 */
public record ParameterText(String name, Optional<Type> type, Optional<String> value) {
  private static final Pattern ARGUMENT = Pattern.compile("(?s)([^:=]+)(?::([^=]+))?=(.*)");

  public ParameterText {
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw new AssayException(
          "A parameter's name is made of letters, digits and _, and '" + name + "' is not.");
    }
    if (name.equalsIgnoreCase(Parameters.RUN_DATE)) {
      throw new AssayException("The parameter run_date is always there.")
          .advising(Remedy.Kind.RUN_DATE, "Set it with --run-date.");
    }
  }

  /** Reads {@code NAME=VALUE} or {@code NAME:TYPE=VALUE}. */
  public static ParameterText parse(String argument) {
    Matcher parts = ARGUMENT.matcher(argument);
    if (!parts.matches()) {
      throw new AssayException("Write a parameter as NAME=VALUE or NAME:TYPE=VALUE.");
    }
    return new ParameterText(
        parts.group(1),
        Optional.ofNullable(parts.group(2))
            .map(type -> Sql.parseType(type, Place.startOf("--param " + parts.group(1)))),
        Optional.of(parts.group(3)));
  }

  ParameterText requireValue() {
    if (value.isEmpty()) {
      throw new AssayException("The parameter " + name + " has no value.")
          .advising(Remedy.Kind.PARAMETER, "Give --param " + name + "=VALUE.");
    }
    return this;
  }

  /** The value as its type, which is STRING unless stated. */
  Parameter typed() {
    Type wanted = type.orElse(Type.STRING);
    if (!wanted.isOrderable()) {
      throw new AssayException(
          "A parameter holds one value, so " + name + " cannot be " + wanted + ".");
    }
    if (value.isEmpty()) {
      return Parameter.of(name, wanted, null);
    }
    String text = value.get();
    Parameter typed = Parameter.ofText(name, wanted, text);
    if (typed.value() instanceof BigDecimal number
        && number.compareTo(new BigDecimal(text.strip())) != 0) {
      throw new AssayException(
          "The parameter " + name + " has more digits than " + wanted + " keeps.");
    }
    return typed;
  }
}
