package dev.tacit.mpc.genome.internal.federation;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.internal.shared.WholeFile;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Records as messages and as versioned files, with no field missing or null. */
final class Json {
    static final int MAX_MESSAGE = 64 << 20;
    static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
            .build();

    private static final int VERSION = 1;

    private Json() {}

    static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    static byte[] receive(Channel channel, int limit) {
        try (Buffer message = channel.receiveAtMost(limit)) {
            return message.toByteArray();
        }
    }

    static <T> T receive(Channel channel, Class<T> type) {
        return parse(channel, receive(channel, MAX_MESSAGE), type);
    }

    static <T> T parse(Channel sender, byte[] message, Class<T> type) {
        try {
            return Optional.ofNullable(MAPPER.readValue(message, type)).orElseThrow(EOFException::new);
        } catch (IOException e) {
            throw sender.reject("sent a malformed message");
        }
    }

    static void write(Path file, Object contents) throws IOException {
        WholeFile.writePrivate(
                file, out -> out.write(bytes(ImmutableMap.of("version", VERSION, "contents", contents))));
    }

    static <T> T read(Path file, Class<T> type) throws IOException {
        try {
            JsonNode whole = MAPPER.readTree(Files.readAllBytes(file));
            if (whole.path("version").asInt() != VERSION || !whole.hasNonNull("contents")) {
                throw new IOException(file + ": is damaged, or not of version " + VERSION);
            }
            return MAPPER.treeToValue(whole.get("contents"), type);
        } catch (JsonProcessingException e) {
            throw new IOException(file + ": is damaged", e);
        }
    }
}
