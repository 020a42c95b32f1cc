package dev.tacit.mpc.sparkjobs.internal;

import org.apache.spark.sql.SparkSession;

/** A Spark in this JVM, for making and reading tables. */
final class LocalSpark {
    private LocalSpark() {}

    static SparkSession start() {
        return SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate();
    }
}
