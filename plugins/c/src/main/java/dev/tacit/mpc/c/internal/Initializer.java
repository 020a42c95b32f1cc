package dev.tacit.mpc.c.internal;

import com.google.common.collect.Iterables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Gives a new object its first value, with designators and with inner braces left out. For one object. */
final class Initializer {
    /** An array or a struct, and which of its parts comes next. */
    private static final class Level {
        final Value place;
        int next;

        Level(Value place) {
            this.place = place;
        }

        boolean isFull() {
            if (place.type() instanceof CType.Array array) {
                return array.length() >= 0 && next >= array.length();
            }
            return next >= (place.type() instanceof CType.Struct struct ? struct.fields.size() : 1);
        }

        Value take() {
            int index = next++;
            if (place.type() instanceof CType.Array array) {
                return new Value(
                        array.element(),
                        place.pointer().plus((long) index * array.element().size()));
            }
            if (place.type() instanceof CType.Struct struct) {
                next = struct.isUnion ? struct.fields.size() : next;
                return new Value(
                        struct.fields.get(index).type(),
                        place.pointer().plus(struct.fields.get(index).offset()));
            }
            return place;
        }
    }

    private final Execution run;

    Initializer(Execution run) {
        this.run = run;
    }

    /** Returns the type with the length that the initializer gives it, if it had none. */
    CType complete(CType type, CParser.InitializerContext initial) {
        if (type instanceof CType.Array array
                && array.length() < 0
                && initial.value instanceof CParser.QuotedContext quoted) {
            return new CType.Array(array.element(), Literals.string(quoted).length);
        }
        return initial.braces() == null ? type : complete(type, initial.braces());
    }

    Value compound(CType type, CParser.BracesContext braces) {
        Value place = run.memory.allocate(complete(type, braces), false);
        fill(place, braces);
        return place;
    }

    Value string(CParser.QuotedContext quoted) {
        Value place = run.memory.allocate(new CType.Array(Basic.CHAR, Literals.string(quoted).length), false);
        fill(place, quoted);
        return place;
    }

    void fill(Value place, CParser.InitializerContext initial) {
        if (initial.braces() != null) {
            fill(place, initial.braces());
        } else if (isText(place) && initial.value instanceof CParser.QuotedContext quoted) {
            fill(place, quoted);
        } else {
            run.memory.store(place, run.operators.convert(run.expressions.value(initial.value), place.type()));
        }
    }

    private CType complete(CType type, CParser.BracesContext braces) {
        return type instanceof CType.Array array && array.length() < 0
                ? new CType.Array(
                        array.element(),
                        run.paths.unevaluated(() -> fill(new Value(type, run.pointers.of(null)), braces)))
                : type;
    }

    private void fill(Value place, CParser.QuotedContext quoted) {
        byte[] bytes = Literals.string(quoted);
        int room = ((CType.Array) place.type()).length();
        Refusal.unless(bytes.length <= room + 1, "the string is too long for its array");
        for (int i = 0; i < Math.min(bytes.length, room); i++) {
            run.memory.store(
                    new Value(Basic.CHAR, place.pointer().plus(i)), run.operators.integer(Basic.CHAR, bytes[i]));
        }
    }

    /** Returns how many parts of the place the braces reach. */
    private int fill(Value place, CParser.BracesContext braces) {
        Level top = new Level(place);
        Deque<Level> levels = new ArrayDeque<>(List.of(top));
        int reach = 0;
        for (CParser.ItemContext item : braces.items) {
            run.terms.at(item);
            while (levels.size() > 1 && (levels.element().isFull() || !item.designators.isEmpty())) {
                levels.pop();
            }
            for (int i = 0; i < item.designators.size(); i++) {
                if (i > 0) {
                    levels.push(new Level(levels.element().take()));
                }
                designate(levels, item.designators.get(i));
            }
            CParser.InitializerContext initial = item.initializer();
            Value part = take(levels);
            if (initial.braces() != null) {
                fill(part, initial);
            } else {
                Value value = run.expressions.value(initial.value);
                boolean quoted = initial.value instanceof CParser.QuotedContext;
                while (!part.type().isScalar() && !part.type().equals(value.type()) && !(quoted && isText(part))) {
                    levels.push(new Level(part));
                    part = take(levels);
                }
                if (isText(part)) {
                    fill(part, initial);
                } else {
                    run.memory.store(part, run.operators.convert(value, part.type()));
                }
            }
            reach = Math.max(reach, top.next);
        }
        return reach;
    }

    private static Value take(Deque<Level> levels) {
        Refusal.unless(!levels.element().isFull(), "there are more values than the object has parts");
        return levels.element().take();
    }

    private void designate(Deque<Level> levels, CParser.DesignatorContext designator) {
        Level level = levels.element();
        if (designator.name == null) {
            Refusal.unless(level.place.type() instanceof CType.Array, "an index designates an element of an array");
            level.next = run.operators.size(run.expressions.value(designator.index), "the index");
            return;
        }
        String name = designator.name.getText();
        List<CType.Field> fields = level.place.type() instanceof CType.Struct struct ? struct.fields : List.of();
        level.next = Iterables.indexOf(
                fields,
                field -> field.name().equals(name)
                        || field.name().isEmpty() && ((CType.Struct) field.type()).find(name) != null);
        Refusal.unless(level.next >= 0, "there is no member " + name + " here");
        if (fields.get(level.next).name().isEmpty()) {
            levels.push(new Level(level.take()));
            designate(levels, designator);
        }
    }

    private static boolean isText(Value place) {
        return place.type() instanceof CType.Array array
                && array.element() instanceof CType.Int element
                && element.size() == 1;
    }
}
