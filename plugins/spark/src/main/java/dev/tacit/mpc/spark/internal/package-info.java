/** No part of the interface. */
@NullMarked
package dev.tacit.mpc.spark.internal;

import org.jspecify.annotations.NullMarked;
