package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * That an attribute has a value, and that its {@link AttributeCode} lies inside a closed range, or outside it. Every
 * operator has this one form, so the servers see only the attribute's name.
 */
public record Condition(String attribute, long least, long most, boolean outside) {
    private static final Pattern TYPED = Pattern.compile("([^<>=!]+)(<=|>=|!=|==|[<>=])([^<>=]+)");

    /** Reads {@code age>=40} or {@code sex=female}. */
    public static Condition parse(String text) {
        Matcher parts = TYPED.matcher(text.strip());
        checkArgument(
                parts.matches(), "write a condition as NAME, one of = != < <= > >=, and a value, such as 'age>=40'");
        String name = CharMatcher.whitespace()
                .or(CharMatcher.anyOf("-_"))
                .trimAndCollapseFrom(parts.group(1), '_')
                .toLowerCase(Locale.ROOT);
        String operator = parts.group(2);
        String value = CharMatcher.anyOf("'\"").or(CharMatcher.whitespace()).trimFrom(parts.group(3));
        checkArgument(
                !value.matches("[+-]?[1-9]\\d{0,2},\\d{3}"),
                "the value for %s could have a thousands separator; drop it, or write a decimal point",
                name);
        checkArgument(!AttributeCode.isMissing(value), "%s stands for no value, which meets no condition", value);
        BigDecimal number = AttributeCode.isNumber(value)
                ? new BigDecimal(value.replace(',', '.').replace('\u2212', '-'))
                : null;
        checkArgument(
                number == null || AttributeCode.isExact(number),
                "the value for %s has over 6 decimals; keep the column in a smaller unit",
                name);
        long code = number != null ? AttributeCode.of(number) : AttributeCode.of(value);
        if (operator.matches("!=|==?")) {
            return new Condition(name, code, code, operator.equals("!="));
        }
        checkArgument(code < AttributeCode.LEAST_TEXT, "%s %s needs a plain number of up to 12 digits", name, operator);
        int strict = operator.endsWith("=") ? 0 : 1;
        return operator.startsWith("<")
                ? new Condition(name, AttributeCode.LEAST_NUMBER, code - strict, false)
                : new Condition(name, code + strict, AttributeCode.LEAST_TEXT - 1, false);
    }

    @Override
    public String toString() {
        return "a condition on " + attribute;
    }
}
