package dev.assay.sql.dialect;

import dev.assay.sql.function.Operand;
import dev.assay.sql.runtime.ErrorMark;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.function.Function;

/** The bodies that the function table names with an at sign, as far as engines share them. */
final class Bodies {
  private Bodies() {}

  static Function<Lowering, String> named(String name) {
    return switch (name) {
      case "cast" -> CastBodies::convert;
      case "error" ->
          call ->
              call.isSafe()
                  ? call.cast("NULL")
                  : call.syntax()
                      .raise(
                          call.string(call.mark()) + " || COALESCE(" + call.argument(0) + ", '')");
      case "stop" ->
          call ->
              call.syntax().raise(call.string(ErrorMark.ofSignal(String.valueOf(call.known(0)))));
      case "case" -> Comparisons::caseOf;
      case "compare" -> Comparisons::compare;
      case "between" -> Comparisons::between;
      case "in" -> Comparisons::in;
      case "element" -> Comparisons::element;
      case "slice" -> Comparisons::slice;
      case "remainder" -> Bodies::remainder;
      case "float" -> FloatBodies::arithmetic;
      case "floatTotal" -> FloatBodies::total;
      case "roundFloat" -> FloatBodies::round;
      case "decimal" -> DecimalBodies::arithmetic;
      case "divide" -> call -> call.java("$/");
      case "roundDecimal" -> DecimalBodies::round;
      case "decimalMath" -> DecimalBodies::transcendental;
      case "average" -> DecimalBodies::average;
      case "like" -> TextBodies::like;
      case "likeEach" -> TextBodies::likeEach;
      case "contains" -> TextBodies::containsSubstring;
      case "regex" -> TextBodies::regex;
      case "format" -> FormatBodies::format;
      case "castFormat" ->
          call ->
              call.with(
                      "FORMAT_AS_" + call.type().kind(),
                      call.type(),
                      List.of(call.typeOf(0), Type.STRING, Type.STRING),
                      List.of(call.argument(0), call.argument(2), call.argument(3)))
                  .java();
      case "typeOf" -> call -> call.string(call.typeOf(0).toString());
      case "bytesAsText" -> ByteBodies::asText;
      case "sketch" -> ByteBodies::sketch;
      case "mergeSketches" -> ByteBodies::mergedSketches;
      case "jsonValue" -> JsonBodies::value;
      case "toJsonString" -> JsonBodies::toJsonString;
      case "toJson" -> JsonBodies::toJson;
      case "jsonArray" -> JsonBodies::array;
      case "jsonObject" -> JsonBodies::object;
      case "jsonEdit" -> JsonBodies::edit;
      case "jsonRemove" -> JsonBodies::remove;
      case "jsonStripNulls" -> JsonBodies::stripNulls;
      case "jsonKeys" ->
          call ->
              call.withArguments(
                      List.of(call.argument(0), call.fill("COALESCE({1}, 1000)"), call.argument(2)))
                  .java();
      case "ofArrays" -> JsonBodies::ofArrays;
      case "nowInZone" ->
          call ->
              call.calling(
                  call.type().toString(),
                  List.of(Operand.of(Type.TIMESTAMP), call.operands().get(0)),
                  List.of("now()", call.argument(0)));
      case "convert" -> DateBodies::convert;
      case "dateOfText" -> DateBodies::ofText;
      case "combine" -> DateBodies::combine;
      case "extract" -> DateBodies::extract;
      case "add" -> DateBodies::add;
      case "difference" -> DateBodies::difference;
      case "truncate" -> DateBodies::truncate;
      case "bucket" -> DateBodies::bucket;
      case "sinceEpoch" -> DateBodies::sinceEpoch;
      case "fromEpoch" -> DateBodies::fromEpoch;
      case "series" -> DateBodies::series;
      case "addToDays" ->
          call ->
              call.with(
                      "$+",
                      Type.DATE,
                      List.of(Type.DATE, Type.INT64),
                      List.of(call.argument(1), call.argument(0)))
                  .run("add");
      case "interval" -> IntervalBodies::ofStep;
      case "makeInterval" -> IntervalBodies::make;
      case "intervalSum" ->
          call -> call.java(call.name().equals("$+") ? "INTERVAL_PLUS" : "INTERVAL_MINUS");
      case "parse" -> Lowering::java;
      case "formatMoment" -> call -> call.java("FORMAT_MOMENT");
      case "collect" -> AggregateBodies::collect;
      case "percentileCont" -> AggregateBodies::continuousPercentile;
      default -> throw new IllegalArgumentException("No body " + name);
    };
  }

  /** A positive literal needs no test, which would repeat the other argument. */
  private static String remainder(Lowering call) {
    return call.fill(
        call.known(1) instanceof Long divisor && divisor > 0
            ? "({0} % {1})"
            : "CASE WHEN {anyNull} THEN NULL WHEN {1} = 0 THEN {fail:Division by zero in MOD.} WHEN {1} = -1 THEN 0 ELSE {0} % {1} END");
  }
}
