package dev.assay.sql.runtime;

import dev.assay.sql.type.Values;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rarer functions of FLOAT64, and of arrays of them. */
final class FloatMath {
  private FloatMath() {}

  static double trigonometric(String function, double x) {
    double result =
        switch (function) {
          case "SINH" -> Math.sinh(x);
          case "COSH" -> Math.cosh(x);
          case "ACOSH" ->
              x > 1e8
                  ? Math.log(x) + Math.log(2)
                  : x < 1 ? Double.NaN : Math.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
          case "ATANH" -> (Math.log1p(x) - Math.log1p(-x)) / 2;
          case "COT" -> 1 / Math.tan(x);
          case "COTH" -> 1 / Math.tanh(x);
          case "CSC" -> 1 / Math.sin(x);
          case "CSCH" -> 1 / Math.sinh(x);
          case "SEC" -> 1 / Math.cos(x);
          default -> 1 / Math.cosh(x);
        };
    if (Double.isFinite(x) && !Double.isFinite(result)) {
      throw new ValueException(function + " of " + Values.text(x) + " has no finite result.");
    }
    return result;
  }

  /** Of two vectors in JSON: numbers, or pairs of a dimension and a number. */
  static double distance(String first, String second, boolean cosine) {
    Map<String, Double> a = vector(first);
    Map<String, Double> b = vector(second);
    if (!first.contains("{") && !second.contains("{") && a.size() != b.size()) {
      throw new ValueException("The vectors have " + a.size() + " and " + b.size() + " elements.");
    }
    Set<String> dimensions = new LinkedHashSet<>(a.keySet());
    dimensions.addAll(b.keySet());
    double product = 0;
    double squaresOfA = 0;
    double squaresOfB = 0;
    double squaresApart = 0;
    for (String dimension : dimensions) {
      double x = a.getOrDefault(dimension, 0.0);
      double y = b.getOrDefault(dimension, 0.0);
      product += x * y;
      squaresOfA += x * x;
      squaresOfB += y * y;
      squaresApart += (x - y) * (x - y);
    }
    if (cosine && (squaresOfA == 0 || squaresOfB == 0)) {
      throw new ValueException("A vector of zeros has no direction.");
    }
    return cosine
        ? 1 - product / (Math.sqrt(squaresOfA) * Math.sqrt(squaresOfB))
        : Math.sqrt(squaresApart);
  }

  private static Map<String, Double> vector(String json) {
    Map<String, Double> vector = new LinkedHashMap<>();
    for (String element : new JsonReader(json, false).elements(0)) {
      List<String> pair =
          element.startsWith("{")
              ? new JsonReader(element, false).values()
              : List.of(String.valueOf(vector.size()), element);
      if (pair.contains(JsonTree.NULL)
          || vector.put(pair.get(0), Conversions.parseFloat(pair.get(1).replace("\"", "")))
              != null) {
        throw new ValueException("A vector holds no NULL, and no dimension twice.");
      }
    }
    return vector;
  }
}
