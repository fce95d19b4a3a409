package dev.assay.spark;

import dev.assay.Assay;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import dev.assay.sql.runtime.JavaCall;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF6;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Opens Assay on a Spark session of the caller's, whose settings it leaves as they are. */
public final class AssayOnSpark {
  private AssayOnSpark() {}

  /** Every table and view that the session knows is a source, by its name. */
  public static Assay open(SparkSession spark) {
    return open(spark, new Settings());
  }

  public static Assay open(SparkSession spark, Settings settings) {
    return Assay.open(settings.engine(own -> new SparkEngine(spark, own)));
  }

  /** Makes a Dataset a source, as a temporary view of its session with this name. */
  public static SourceSpec source(Dataset<?> rows, String name) {
    rows.createOrReplaceTempView(name);
    return SourceSpec.of(name);
  }

  /** Lets a session run the SQL of {@code assay compile --dialect spark} that calls assay_call. */
  public static void registerFunctions(SparkSession spark) {
    spark.udf().register(JavaCall.NAME, new Call(), DataTypes.StringType);
  }

  /** The functions that Spark's own SQL cannot give Google's answers for. */
  private static final class Call
      implements UDF6<String, String, String, String, String, String, @Nullable String> {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable String call(
        String description, String a, String b, String c, String d, String e) {
      return JavaCall.of(description).apply(new String[] {a, b, c, d, e});
    }
  }
}
