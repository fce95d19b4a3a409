import com.amazon.deequ.profiles.ColumnProfilerRunner;
import org.apache.spark.sql.SparkSession;

/** Deequ's column profiler on a Parquet file. The benchmark compiles it against Spark 3.5. */
public final class DeequProfile {
  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    System.out.println(new ColumnProfilerRunner().onData(spark.read().parquet(arguments[0])).run());
    spark.stop();
  }
}
