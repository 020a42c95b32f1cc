/** Runs a program over partitioned data on two Spark clusters. Spark's jars are no modules, so neither is this. */
@NullMarked
package dev.tacit.mpc.spark;

import org.jspecify.annotations.NullMarked;
