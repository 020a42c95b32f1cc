package dev.tacit.mpc.sixpack.internal.speaker;

import dev.tacit.mpc.sixpack.internal.bgp.Octets;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One BGP session, from the router's connection on: the state machine and timers of RFC 4271, 8, with passive TCP
 * establishment. A prefix that changes while the router is slow is sent once, as it then stands.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports failed writes and closes to this handler.
public final class Peering extends ByteToMessageDecoder {
    /** In the order of RFC 6608's subcodes, after Idle. */
    private enum State {
        IDLE(0),
        OPEN_SENT(1),
        OPEN_CONFIRM(2),
        ESTABLISHED(3);

        final int subcode;

        State(int subcode) {
            this.subcode = subcode;
        }
    }

    private static final int FIRST_HOLD_SECONDS = 240;
    private static final int LINGER_SECONDS = 1;

    private final io.netty.channel.Channel socket;
    private final Neighbour neighbour;
    private final Neighbour.Terms terms;
    private final Consumer<String> log;
    private final Map<Family, AdjRibOut> outs = new EnumMap<>(Family.class);
    private State state = State.IDLE;
    private int holdSeconds;
    private boolean sending;
    private @Nullable Future<?> holdTimer;
    private @Nullable Future<?> keepaliveTimer;

    Peering(io.netty.channel.Channel socket, Neighbour neighbour, int holdSeconds, Consumer<String> log) {
        this.socket = socket;
        this.neighbour = neighbour;
        this.terms = neighbour.terms();
        this.holdSeconds = holdSeconds;
        this.log = log;
    }

    /** Has the router told of prefixes whose choices have changed. For any thread. */
    public void advertise(Collection<Prefix> prefixes) {
        socket.eventLoop().execute(() -> {
            outs.values().forEach(out -> out.mark(prefixes, false));
            sendUpdates();
        });
    }

    /** Ends the session. For any thread. */
    public void cease(Notification reason) {
        socket.eventLoop().execute(() -> end(reason));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        state = State.OPEN_SENT;
        send(Open.encode(terms.routeServerAsn(), holdSeconds, terms.addPath()));
        restartHoldTimer(FIRST_HOLD_SECONDS);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        sendUpdates();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        idle("the router closed the connection");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        idle(failure instanceof IOException ? "the connection was cut" : "of a fault in Tacit: " + failure.getClass());
        socket.close();
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        if (state == State.IDLE) {
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= Wire.HEADER) {
            try {
                int length = Wire.check(in.nioBuffer(in.readerIndex(), Wire.HEADER));
                if (in.readableBytes() >= length) {
                    ByteBuffer message = in.readSlice(length).nioBuffer().slice();
                    receive(message.get(Wire.HEADER - 1), message.position(Wire.HEADER));
                }
            } catch (Notification problem) {
                end(problem);
            }
        }
    }

    private void receive(int type, ByteBuffer body) {
        if (type == Wire.NOTIFICATION) {
            idle("the router sent NOTIFICATION " + Octets.u8(body) + "/" + Octets.u8(body));
            socket.close();
            return;
        }
        if (state == State.OPEN_SENT && type == Wire.OPEN) {
            confirm(Open.read(body, terms.asn()));
        } else if (state == State.OPEN_CONFIRM && type == Wire.KEEPALIVE) {
            establish();
        } else if (state != State.ESTABLISHED || type == Wire.OPEN) {
            throw new Notification(Notification.STATE_ERROR, state.subcode, "a message came out of turn", (byte) type);
        } else if (type == Wire.UPDATE) {
            neighbour.update(new UpdateMessage(body, outs.keySet()));
        } else if (type == Wire.ROUTE_REFRESH) {
            Family.of(body.getChar(), body.getChar() & 0xff)
                    .map(outs::get)
                    .ifPresent(out -> out.mark(neighbour.prefixes(), true));
            sendUpdates();
        }
        restartHoldTimer(holdSeconds);
    }

    private void confirm(Open open) {
        holdSeconds = Math.min(holdSeconds, open.holdSeconds());
        for (Family family : open.families()) {
            boolean addPath = terms.addPath() && open.addPath().contains(family);
            outs.put(family, new AdjRibOut(new UpdateWriter(family, addPath), neighbour));
        }
        state = State.OPEN_CONFIRM;
        keepAlive();
    }

    private void establish() {
        if (!neighbour.up(this)) {
            throw new Notification(Notification.CEASE, 7, "the router has a session already");
        }
        state = State.ESTABLISHED;
        log.accept("is established");
        outs.values().forEach(out -> out.mark(neighbour.prefixes(), false));
        sendUpdates();
    }

    /** A third of the hold time, with the jitter of section 10, and at most once a second. */
    private void keepAlive() {
        send(Wire.message(Wire.KEEPALIVE, new byte[0]));
        if (holdSeconds > 0) {
            long millis =
                    Math.max(1000, holdSeconds * ThreadLocalRandom.current().nextLong(750, 1001) / 3);
            keepaliveTimer = socket.eventLoop().schedule(this::keepAlive, millis, TimeUnit.MILLISECONDS);
        }
    }

    private void restartHoldTimer(int seconds) {
        cancel(holdTimer);
        if (seconds > 0 && state != State.IDLE) {
            Runnable expire = () -> end(new Notification(Notification.HOLD_TIMER_EXPIRED, 0, "its hold timer expired"));
            holdTimer = socket.eventLoop().schedule(expire, seconds, TimeUnit.SECONDS);
        }
    }

    /** Sends a part at a time, so that a long table holds up no timer and no other router. */
    private void sendUpdates() {
        if (sending
                || state != State.ESTABLISHED
                || !socket.isWritable()
                || outs.values().stream().noneMatch(AdjRibOut::isDue)) {
            return;
        }
        sending = true;
        outs.values().forEach(out -> out.take().forEach(message -> socket.write(Unpooled.wrappedBuffer(message))));
        socket.flush();
        socket.eventLoop().execute(() -> {
            sending = false;
            sendUpdates();
        });
    }

    private void end(Notification reason) {
        if (state != State.IDLE) {
            idle(String.valueOf(reason.getMessage()));
            send(reason.encode()).addListener(ChannelFutureListener.CLOSE);
            socket.eventLoop().schedule(() -> socket.close(), LINGER_SECONDS, TimeUnit.SECONDS);
        }
    }

    private void idle(String reason) {
        if (state == State.IDLE) {
            return;
        }
        if (state == State.ESTABLISHED) {
            neighbour.down();
        }
        state = State.IDLE;
        cancel(holdTimer);
        cancel(keepaliveTimer);
        log.accept("has ended because " + reason);
    }

    private ChannelFuture send(byte[] message) {
        return socket.writeAndFlush(Unpooled.wrappedBuffer(message));
    }

    private static void cancel(@Nullable Future<?> timer) {
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
