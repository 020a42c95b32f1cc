package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * Binds Yosys's arithmetic, comparisons and multiplexers to the operations of {@link SecretInt}, whose form follows the
 * sharing. A chain of additions becomes one sum, and a choice between a number and its negative a term of one.
 */
final class WordCells {
    static final ImmutableSet<String> TYPES = ImmutableSet.of(
            "$add", "$sub", "$neg", "$mul", "$div", "$mod", "$pow", "$lt", "$le", "$gt", "$ge", "$eq", "$ne", "$mux");

    /** The same in Yosys's words. */
    static final String SELECTION = TYPES.stream().map(type -> "t:" + type).collect(Collectors.joining(" "));

    /** Every partial sum of a chain is compiled before it is found unused, so chains are cut. */
    private static final int MAX_TERMS = 16;

    /** Unsigned terms, and the most that they add up to. */
    private record Sum(List<SecretInt> terms, BigInteger bound) {
        static Sum of(SecretInt term) {
            int width = term.type().width();
            return new Sum(
                    List.of(term.bits(0, width)),
                    BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE));
        }

        Sum plus(Sum other) {
            return new Sum(ImmutableList.copyOf(Iterables.concat(terms, other.terms)), bound.add(other.bound));
        }

        SecretInt total(Type type) {
            return SecretInt.sum(terms.stream().map(term -> term.to(type)).toList());
        }
    }

    /** A cell with the bits of its inputs. */
    private record Bound(Cell cell, SecretInt inputs) {
        SecretInt port(String name) {
            return inputs.bits(cell.offset(name), cell.port(name).size());
        }

        SecretInt operand(String name) {
            return port(name).to(cell.operand(name).type());
        }

        /** Returns the narrowest type that holds both operands. */
        Type common() {
            Type a = cell.operand("A").type();
            Type b = cell.operand("B").type();
            return new Type(
                    Math.max(a.width(), b.width()) + (a.signed() == b.signed() ? 0 : 1), a.signed() || b.signed());
        }

        SecretInt apply(Type type, BinaryOperator<SecretInt> operation) {
            return operation.apply(operand("A").to(type), operand("B").to(type));
        }

        boolean isDifference(Cell.Operand minuend, Cell.Operand subtrahend) {
            return cell.type().equals("$sub")
                    && cell.operand("A").equals(minuend)
                    && cell.operand("B").equals(subtrahend);
        }
    }

    private final Multiset<Integer> readers;
    // Both by the lowest net of the result.
    private final Map<Integer, Bound> cells = new HashMap<>();
    private final Map<Integer, Sum> sums = new HashMap<>();

    WordCells(Multiset<Integer> readers) {
        this.readers = readers;
    }

    /** Returns the bits of Y, given those of {@link Cell#inputs}. */
    SecretInt compute(Cell cell, SecretInt inputs) {
        Bound bound = new Bound(cell, inputs);
        Type y = Type.uint(cell.port("Y").size());
        cells.put(cell.port("Y").get(0), bound);
        SecretInt result = switch (cell.type()) {
            case "$add" -> total(cell, summand(bound, "A", y).plus(summand(bound, "B", y)));
            case "$sub" -> bound.apply(y, SecretInt::subtract);
            case "$neg" -> bound.operand("A").to(y).negate();
            case "$mul" -> bound.apply(y, SecretInt::multiply);
            case "$div" -> bound.apply(quotientType(bound.common()), SecretInt::divide);
            case "$mod" -> bound.apply(quotientType(bound.common()), SecretInt::remainder);
            case "$pow" -> power(bound, y);
            case "$lt" -> bound.apply(bound.common(), SecretInt::lessThan);
            case "$le" -> bound.apply(bound.common(), SecretInt::atMost);
            case "$gt" -> bound.apply(bound.common(), SecretInt::greaterThan);
            case "$ge" -> bound.apply(bound.common(), SecretInt::atLeast);
            case "$eq" -> bound.apply(bound.common(), SecretInt::equalTo);
            case "$ne" -> bound.apply(bound.common(), SecretInt::equalTo).not();
            default ->
                absoluteDifference(cell)
                        .or(() -> conditionalNegative(bound))
                        .map(sum -> total(cell, sum))
                        .orElseGet(() -> bound.port("S").select(bound.port("B"), bound.port("A")));
        };
        return result.to(y);
    }

    /** One more bit keeps MIN / -1 positive. */
    private static Type quotientType(Type operands) {
        return operands.signed() ? Type.sint(operands.width() + 1) : operands;
    }

    private static SecretInt power(Bound bound, Type y) {
        Cell.Operand exponent = bound.cell.operand("B");
        checkArgument(
                !exponent.signed() && exponent.nets().stream().allMatch(net -> net <= 1),
                "%s: the exponent of ** must be a constant that is not negative",
                bound.cell.where());
        SecretInt power = bound.inputs.builder().constant(y, 1);
        for (int bit : Lists.reverse(exponent.nets())) {
            power = bit == 1 ? power.square().multiply(bound.operand("A").to(y)) : power.square();
        }
        return power;
    }

    private SecretInt total(Cell cell, Sum sum) {
        sums.put(cell.port("Y").get(0), sum);
        return sum.total(Type.uint(cell.port("Y").size()));
    }

    /** An operand that is a sum gives its terms, if nothing else reads it and no carry that counts was dropped from it. */
    private Sum summand(Bound bound, String port, Type y) {
        Cell.Operand operand = bound.cell.operand(port);
        List<Integer> nets = operand.nets();
        Sum sum = sums.get(nets.get(0));
        if (sum != null
                && sum.terms.size() < MAX_TERMS
                && producer(nets).isPresent()
                && nets.stream().allMatch(net -> readers.count(net) == 1)
                && (nets.size() >= y.width() || !operand.signed() && sum.bound.bitLength() <= nets.size())) {
            return sum;
        }
        return Sum.of(operand.signed() ? bound.operand(port).to(y) : bound.operand(port));
    }

    /** {@code a < b ? b - a : a - b} takes one subtraction, whose borrow both flips the difference and adds 1 to it. */
    private Optional<Sum> absoluteDifference(Cell mux) {
        return producer(mux.port("S"))
                .filter(test -> test.cell.type().matches("\\$[lg][te]"))
                .filter(test -> {
                    boolean less = test.cell.type().startsWith("$l");
                    Cell.Operand a = test.cell.operand("A");
                    Cell.Operand b = test.cell.operand("B");
                    return producer(mux.port(less ? "A" : "B"))
                                    .filter(cell -> cell.isDifference(a, b))
                                    .isPresent()
                            && producer(mux.port(less ? "B" : "A"))
                                    .filter(cell -> cell.isDifference(b, a))
                                    .isPresent();
                })
                .map(test -> {
                    int width = test.common().width();
                    SecretInt difference = test.apply(Type.sint(width + 1), SecretInt::subtract);
                    Sum sum = negativeIf(difference.bit(width), difference.bits(0, width));
                    return new Sum(sum.terms, sum.bound.subtract(BigInteger.ONE));
                });
    }

    /** {@code s ? -x : x}, or the other way round. */
    private Optional<Sum> conditionalNegative(Bound mux) {
        if (isNegative(mux.cell.port("B"), mux.cell.port("A"))) {
            return Optional.of(negativeIf(mux.port("S"), mux.port("A")));
        }
        return isNegative(mux.cell.port("A"), mux.cell.port("B"))
                ? Optional.of(negativeIf(mux.port("S").not(), mux.port("B")))
                : Optional.empty();
    }

    private boolean isNegative(List<Integer> nets, List<Integer> of) {
        return producer(nets)
                .filter(source -> source.cell.type().equals("$neg") && startsWith(source.cell.port("A"), of))
                .isPresent();
    }

    private static Sum negativeIf(SecretInt bit, SecretInt word) {
        return Sum.of(word.xor(bit.to(Type.sint(1)).to(word.type()))).plus(Sum.of(bit));
    }

    /** Returns the word cell whose lowest result bits these nets are. */
    private Optional<Bound> producer(List<Integer> nets) {
        return Optional.ofNullable(cells.get(nets.get(0))).filter(source -> startsWith(source.cell.port("Y"), nets));
    }

    private static boolean startsWith(List<Integer> nets, List<Integer> lowest) {
        return nets.size() >= lowest.size() && nets.subList(0, lowest.size()).equals(lowest);
    }
}
