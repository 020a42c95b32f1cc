package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The control server's SQLite file, whose {@code user_version} is 1. The tables of letters and spent tokens are ordered by
 * their random keys and have no row numbers, no address and no time finer than a day. Threads may share it.
 */
final class Database implements AutoCloseable {
    private static final int VERSION = 1;
    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
            "CREATE TABLE codes (address TEXT PRIMARY KEY, code TEXT NOT NULL, sent INTEGER NOT NULL, mails INTEGER NOT NULL, guesses INTEGER NOT NULL) WITHOUT ROWID",
            "CREATE TABLE users (address TEXT PRIMARY KEY, key BLOB NOT NULL, password BLOB NOT NULL, token_day INTEGER NOT NULL, token_request BLOB NOT NULL) WITHOUT ROWID",
            "CREATE TABLE letters (dead_drop BLOB, position INTEGER, last_day INTEGER NOT NULL, letter BLOB NOT NULL, PRIMARY KEY (dead_drop, position)) WITHOUT ROWID",
            "CREATE TABLE spent (token BLOB PRIMARY KEY) WITHOUT ROWID",
            "PRAGMA user_version = " + VERSION);

    /** Reads the current row. */
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;

    Database(Path file) throws IOException {
        try {
            connection = DriverManager.getConnection(
                    "jdbc:sqlite:" + file.toAbsolutePath().toUri());
            // On pages of this size a letter needs no overflow page, which would be allocated in the order of writing.
            Stream.of("page_size = 16384", "journal_mode = WAL", "synchronous = FULL", "secure_delete = ON")
                    .forEach(pragma -> update("PRAGMA " + pragma));
            int version = query(row -> row.getInt(1), "PRAGMA user_version").get(0);
            if (version == 0) {
                transaction(() -> SCHEMA.forEach(this::update));
            } else if (version != VERSION) {
                connection.close();
                throw new IOException(file + ": has format version " + version + ", which this release does not know");
            }
        } catch (SQLException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    /** All of it is on disk when this returns, or none of it. */
    synchronized void transaction(Runnable work) {
        update("BEGIN");
        try {
            work.run();
            update("COMMIT");
        } catch (RuntimeException e) {
            try {
                update("ROLLBACK");
            } catch (UncheckedIOException over) {
                // After a failed write SQLite may have rolled back by itself, and the first error is the one that says
                // why.
                e.addSuppressed(over);
            }
            throw e;
        }
    }

    /** Returns the number of rows that changed. */
    synchronized int update(String sql, Object... values) {
        try (PreparedStatement statement = prepare(sql, values)) {
            statement.execute();
            return statement.getUpdateCount();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    synchronized <T> List<T> query(Row<T> reader, String sql, Object... values) {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(reader.read(rows));
            }
            return found;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Empties the journal, which holds the latest writes in their order. */
    void checkpoint() {
        checkState(
                number("PRAGMA wal_checkpoint(TRUNCATE)") == 0,
                "another program is reading the database, so its journal stays");
    }

    /** Rewrites the file, so that its bytes follow from its rows alone. */
    void compact() {
        update("VACUUM");
        checkpoint();
    }

    long number(String sql, Object... values) {
        return query(row -> row.getLong(1), sql, values).get(0);
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private PreparedStatement prepare(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private static UncheckedIOException failure(SQLException e) {
        return new UncheckedIOException(new IOException("the server's database: " + e.getMessage(), e));
    }
}
