package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.Origin;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;

/** A preprocessed file, a character for each byte, and the way back from its tokens to what the user wrote. */
final class Source {
    private static final String STANDARD_INPUT = "<stdin>";
    private static final Pattern MARKER = Pattern.compile("# (\\d{1,9}) \"(.*)\".*");

    private record Line(Path file, int number) {}

    private final Path file;
    private final byte[] original;
    private final String expanded;
    /** What each of the preprocessor's markers says of the line after it. */
    private final NavigableMap<Integer, Line> markers = new TreeMap<>();

    Source(Path file, byte[] original, String expanded) {
        this.file = file;
        this.original = original;
        this.expanded = expanded;
        markers.put(0, new Line(file, 0));
    }

    /** Returns the file that the preprocessor means by a name. */
    static Path resolve(Path main, String name) {
        return name.equals(STANDARD_INPUT) ? main : main.resolveSibling(name);
    }

    Path file() {
        return file;
    }

    CParser.UnitContext parse() {
        List<Token> tokens = new ArrayList<>();
        for (Token token : new CLexer(CharStreams.fromString(expanded)).getAllTokens()) {
            if (token.getType() == CLexer.Stray) {
                throw error(
                        token, "a stray character or an open quote; outside strings and comments, write plain ASCII");
            }
            if (token.getType() != CLexer.Directive) {
                tokens.add(token);
                continue;
            }
            Matcher marker = MARKER.matcher(token.getText());
            if (marker.matches()) {
                String name = new String(marker.group(2).getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
                markers.put(token.getLine() + 1, new Line(resolve(file, name), Integer.parseInt(marker.group(1))));
            } else if (token.getText().matches("#pragma\\s+pack.*")) {
                throw error(token, "packed structs are not supported");
            }
        }
        TypedefNames.mark(tokens);
        CParser parser = new CParser(new CommonTokenStream(new ListTokenSource(tokens)));
        parser.removeErrorListeners();
        parser.addErrorListener(new BaseErrorListener() {
            @Override
            public void syntaxError(
                    Recognizer<?, ?> recognizer,
                    Object symbol,
                    int line,
                    int column,
                    String message,
                    RecognitionException cause) {
                Token token = (Token) symbol;
                throw error(
                        token,
                        token.getType() == Token.EOF
                                ? "the file ends too early"
                                : "syntax error at '" + token.getText()
                                        + "'; is something missing before it, or a type not declared?");
            }
        });
        return parser.unit();
    }

    Origin origin(ParserRuleContext site) {
        ParserRuleContext outer = site;
        while (outer != null && !(outer instanceof CParser.FunctionContext)) {
            outer = outer.getParent();
        }
        Line line = line(site.getStart());
        return new Origin(
                line.file.toString(),
                outer instanceof CParser.FunctionContext function ? Declarations.name(function.declarator()) : "",
                line.number);
    }

    IllegalArgumentException error(Token token, String reason) {
        Line line = line(token);
        return new IllegalArgumentException(
                line.file + ":" + line.number + ":" + (column(token, line) + 1) + ": " + reason);
    }

    private Line line(Token token) {
        Map.Entry<Integer, Line> marker = requireNonNull(markers.floorEntry(token.getLine()));
        return new Line(marker.getValue().file, marker.getValue().number + token.getLine() - marker.getKey());
    }

    /** Preprocessing closes up blanks, so this finds the same occurrence of the token in the line as it was written. */
    private int column(Token token, Line line) {
        int column = Math.max(0, token.getCharPositionInLine());
        if (token.getType() == Token.EOF || !line.file.equals(file)) {
            return column;
        }
        String written = new String(original, StandardCharsets.UTF_8)
                .lines()
                .skip(Math.max(0, line.number - 1))
                .findFirst()
                .orElse("");
        Pattern same = Pattern.compile(token.getText(), Pattern.LITERAL);
        long earlier = same.matcher(expanded.substring(token.getStartIndex() - column, token.getStartIndex()))
                .results()
                .count();
        return same.matcher(written)
                .results()
                .skip(earlier)
                .findFirst()
                .map(found -> found.start())
                .orElse(column);
    }
}
