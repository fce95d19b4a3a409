package dev.assay.reference;

import com.google.zetasql.FunctionArgumentType;
import com.google.zetasql.FunctionSignature;
import com.google.zetasql.ZetaSQLFunctions.FunctionEnums.NamedArgumentKind;
import java.util.List;
import java.util.Locale;

/**
 * One signature of one of the evaluator's functions. An operator's name starts with a dollar sign.
 *
 * @param mode SCALAR, AGGREGATE or ANALYTIC
 */
public record BuiltIn(String name, String mode, List<Slot> arguments) {
  /**
   * One argument.
   *
   * @param type a type's name, or ANY, ARRAY&lt;ANY&gt;, an enum's name, or OTHER
   * @param name empty unless the argument must be named
   */
  public record Slot(
      String type, boolean optional, boolean repeated, boolean constant, String name) {}

  static BuiltIn of(com.google.zetasql.Function function, FunctionSignature signature) {
    return new BuiltIn(
        function.getFullName(false).toUpperCase(Locale.ROOT),
        function.getMode().name(),
        signature.getFunctionArgumentList().stream().map(BuiltIn::slot).toList());
  }

  private static Slot slot(FunctionArgumentType argument) {
    FunctionArgumentType.FunctionArgumentTypeOptions options = argument.getOptions();
    boolean constant =
        options.getMustBeConstant()
            || options.getMustBeConstantExpression()
            || Boolean.TRUE.equals(options.getIsNotAggregate());
    String name =
        options.getNamedArgumentKind() == NamedArgumentKind.NAMED_ONLY
            ? options.getArgumentName()
            : "";
    return new Slot(typeOf(argument), argument.isOptional(), argument.isRepeated(), constant, name);
  }

  private static String typeOf(FunctionArgumentType argument) {
    if (argument.getType() != null) {
      return typeOf(argument.getType());
    }
    return switch (argument.getKind()) {
      case ARG_TYPE_ANY_1, ARG_TYPE_ANY_2, ARG_TYPE_ARBITRARY -> "ANY";
      case ARG_ARRAY_TYPE_ANY_1 -> "ARRAY<ANY>";
      default -> "OTHER";
    };
  }

  private static String typeOf(com.google.zetasql.Type type) {
    if (type.isArray()) {
      return "ARRAY<" + typeOf(type.asArray().getElementType()) + ">";
    } else if (type.isEnum()) {
      return type.asEnum().getDescriptor().getName();
    }
    return type.isDouble()
        ? "FLOAT64"
        : type.isSimpleType() ? type.getKind().name().substring("TYPE_".length()) : "OTHER";
  }
}
