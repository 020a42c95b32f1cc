/** The jobs for {@code spark-submit}. No part of any interface. */
@NullMarked
package dev.tacit.mpc.sparkjobs.internal;

import org.jspecify.annotations.NullMarked;
