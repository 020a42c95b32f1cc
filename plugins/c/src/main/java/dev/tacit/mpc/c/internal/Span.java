package dev.tacit.mpc.c.internal;

import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** One call of a function or one round of a loop. The terms that it made lie together in a {@link Trace}. */
final class Span {
    final @Nullable Span parent;
    final ParserRuleContext site;

    Span(@Nullable Span parent, ParserRuleContext site) {
        this.parent = parent;
        this.site = site;
    }
}
