package dev.tacit.mpc.sixpack.internal.speaker;

import com.google.common.primitives.Bytes;

/** Ends a session with a NOTIFICATION (RFC 4271, 4.5). Its message is for the log, and holds nothing of a route. */
public final class Notification extends RuntimeException {
    static final int HEADER_ERROR = 1;
    static final int OPEN_ERROR = 2;
    static final int UPDATE_ERROR = 3;
    static final int HOLD_TIMER_EXPIRED = 4;
    static final int STATE_ERROR = 5;
    static final int CEASE = 6;

    private static final long serialVersionUID = 1L;

    private final byte[] body;

    Notification(int code, int subcode, String problem, byte... data) {
        super(problem, null, false, false);
        this.body = Bytes.concat(new byte[] {(byte) code, (byte) subcode}, data);
    }

    /** Returns a Cease of RFC 4486 for too many prefixes. */
    public static Notification overLimit(int limit) {
        return new Notification(CEASE, 1, "the router is over its limit of " + limit + " prefixes");
    }

    /** Returns a Cease of RFC 4486 for a changed configuration. */
    public static Notification reconfigured() {
        return new Notification(CEASE, 6, "the exchange has changed this member's entry");
    }

    byte[] encode() {
        return Wire.message(Wire.NOTIFICATION, body);
    }
}
