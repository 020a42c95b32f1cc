package dev.tacit.mpc.c.internal;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Executes declarations. Types are worked out only then, so a length may be any public value. */
final class Declarations {
    static final CType FUNCTION = new CType.Opaque("function");

    /** Is told of each variable of one function, and may take over its making. */
    interface Watcher {
        @Nullable
        Value declare(String name, CType type, boolean initialized);
    }

    private final Execution run;
    private final Map<CParser.VariableContext, Value> statics = new HashMap<>();
    private final Map<CParser.SpecifiersContext, CType> basicTypes = new HashMap<>();

    Declarations(Execution run) {
        this.run = run;
    }

    static String name(CParser.DeclaratorContext declarator) {
        return declarator.name != null ? declarator.name.getText() : name(declarator.inner);
    }

    void execute(CParser.DeclarationContext declaration, @Nullable Watcher watcher) {
        run.terms.at(declaration);
        if (declaration.assertion != null) {
            Refusal.unless(
                    run.operators
                            .truth(run.expressions.value(declaration.assertion))
                            .is(1),
                    "the static assertion fails");
            return;
        }
        CType base = base(declaration.specifiers());
        for (CParser.VariableContext variable : declaration.variables) {
            run.terms.at(variable);
            String name = name(variable.declarator());
            CType type = type(base, variable.declarator());
            if (has(declaration.specifiers(), "typedef")) {
                run.names.put(name, new Names.Alias(type));
            } else if (!type.equals(FUNCTION)
                    && (variable.initializer() != null || !has(declaration.specifiers(), "extern"))) {
                define(variable, name, type, has(declaration.specifiers(), "static"), watcher);
            }
        }
    }

    private void define(
            CParser.VariableContext variable,
            String name,
            CType declared,
            boolean isStatic,
            @Nullable Watcher watcher) {
        CParser.InitializerContext initial = variable.initializer();
        Value known = isStatic ? statics.get(variable) : null;
        if (known != null) {
            run.names.put(name, new Names.Variable(known));
            return;
        }
        CType type = initial == null ? declared : new Initializer(run).complete(declared, initial);
        Value place = watcher == null ? null : watcher.declare(name, type, initial != null);
        // Globals and ports last anyway, and others may already point at them.
        boolean lasts = place != null || run.names == run.globals;
        if (run.names.findHere(name) instanceof Names.Variable earlier) {
            Refusal.unless(
                    run.names == run.globals && earlier.place().type().equals(type), name + " is declared twice");
            place = earlier.place();
        }
        place = place != null ? place : run.memory.allocate(type, false);
        run.names.put(name, new Names.Variable(place));
        if (initial != null) {
            // A static has its value even if no path comes by here.
            Term guard = run.paths.guard();
            run.paths.setGuard(isStatic ? run.terms.bit(true) : guard);
            new Initializer(run).fill(place, initial);
            run.paths.setGuard(guard);
        }
        if (isStatic) {

            Value kept = lasts ? place : run.paths.keep(place);
            statics.put(variable, kept);
            run.names.put(name, new Names.Variable(kept));
        }
    }

    CType type(CParser.TypeNameContext name) {
        return type(base(name.specifiers()), name.nameless());
    }

    /** Returns the type of a parameter, where an array is a pointer. */
    CType type(CParser.ParameterContext parameter) {
        CType base = base(parameter.specifiers());
        return parameter.declarator() != null ? type(base, parameter.declarator()) : type(base, parameter.nameless());
    }

    /** Returns what a function returns. */
    CType result(CParser.FunctionContext function) {
        CType type = function.specifiers() == null ? Basic.INT : base(function.specifiers());
        CParser.SuffixContext parameters = parameters(function);
        for (CParser.DeclaratorContext part = function.declarator(); part != null; part = part.inner) {
            type = derive(type, part.stars.size(), part.suffixes.contains(parameters) ? List.of() : part.suffixes);
        }
        return type;
    }

    static CParser.SuffixContext parameters(CParser.FunctionContext function) {
        CParser.SuffixContext innermost = null;
        for (CParser.DeclaratorContext part = function.declarator(); part != null; part = part.inner) {
            innermost = part.suffixes.isEmpty() ? innermost : part.suffixes.get(0);
        }
        if (innermost == null || innermost.bracket != null) {
            throw new Refusal("a function needs its list of parameters");
        }
        return innermost;
    }

    private CType type(CType base, CParser.DeclaratorContext declarator) {
        CType type = derive(base, declarator.stars.size(), declarator.suffixes);
        return declarator.inner == null ? type : type(type, declarator.inner);
    }

    private CType type(CType base, CParser.@Nullable NamelessContext declarator) {
        return declarator == null
                ? base
                : type(derive(base, declarator.stars.size(), declarator.suffixes), declarator.inner);
    }

    private CType derive(CType base, int stars, List<CParser.SuffixContext> suffixes) {
        CType type = base;
        for (int i = 0; i < stars; i++) {
            type = new CType.Address(type);
        }
        for (CParser.SuffixContext suffix : Lists.reverse(suffixes)) {
            type = suffix.bracket == null
                    ? FUNCTION
                    : new CType.Array(
                            type,
                            suffix.length == null
                                    ? -1
                                    : run.operators.size(
                                            run.expressions.value(suffix.length), "the length of the array"));
        }
        return type;
    }

    private static boolean has(CParser.SpecifiersContext specifiers, String keyword) {
        for (CParser.SpecifierContext part : specifiers.parts) {
            if (part instanceof CParser.WordContext word && word.word.getText().equals(keyword)) {
                return true;
            }
        }
        return false;
    }

    private CType base(CParser.SpecifiersContext specifiers) {
        for (CParser.SpecifierContext part : specifiers.parts) {
            if (part instanceof CParser.AggregateContext aggregate) {
                return aggregate(aggregate);
            }
            if (part instanceof CParser.EnumerationContext enumeration) {
                return enumeration(enumeration);
            }
            if (part.getStart().getType() == CParser.TypeName) {
                if (run.names.find(part.getStart().getText()) instanceof Names.Alias alias) {
                    return alias.type();
                }
                throw new Refusal(part.getText() + " is no type here");
            }
        }
        return basicTypes.computeIfAbsent(specifiers, Declarations::basic);
    }

    private static CType basic(CParser.SpecifiersContext words) {
        if (has(words, "void")) {
            return Basic.VOID;
        }
        if (has(words, "_Bool")) {
            return Basic.BOOL;
        }
        if (has(words, "float") || has(words, "double")) {
            return has(words, "long")
                    ? new CType.Opaque("long double")
                    : has(words, "float") ? Basic.FLOAT : Basic.DOUBLE;
        }
        int width = has(words, "char")
                ? Byte.SIZE
                : has(words, "short") ? Short.SIZE : has(words, "long") ? Long.SIZE : Integer.SIZE;
        return CType.Int.of(width, !has(words, "unsigned"));
    }

    private CType aggregate(CParser.AggregateContext definition) {
        String tag = definition.kind.getText() + " "
                + (definition.tag == null ? definition.getStart().getStartIndex() : definition.tag.getText());
        Names.Meaning known = definition.open == null ? run.names.find(tag) : run.names.findHere(tag);
        CType.Struct struct = known instanceof Names.Alias alias
                ? (CType.Struct) alias.type()
                : new CType.Struct(definition.kind.getText().equals("union"));
        run.names.put(tag, new Names.Alias(struct));
        if (definition.open != null && !struct.complete) {
            for (CParser.MemberContext member : definition.members) {
                CType base = base(member.specifiers());
                if (member.fields.isEmpty() && base instanceof CType.Struct) {
                    struct.add("", base);
                }
                for (CParser.FieldContext field : member.fields) {
                    run.terms.at(field);
                    Refusal.unless(field.bits == null, "bit-fields are not supported; use whole integers");
                    struct.add(name(field.declarator()), type(base, field.declarator()));
                }
            }
            struct.complete = true;
        }
        return struct;
    }

    /** As in gcc, the type is unsigned unless a constant is negative. */
    private CType enumeration(CParser.EnumerationContext definition) {
        String tag = "enum " + (definition.tag == null ? "" : definition.tag.getText());
        if (definition.items.isEmpty()) {
            if (run.names.find(tag) instanceof Names.Alias alias) {
                return alias.type();
            }
            throw new Refusal(tag + " is not defined");
        }
        long next = 0;
        boolean negative = false;
        for (CParser.EnumeratorContext item : definition.items) {
            run.terms.at(item);
            Term value = item.value == null
                    ? run.terms.constant(Long.SIZE, next)
                    : run.operators.index(run.expressions.value(item.value));
            Refusal.unless(
                    value.isConstant() && value.detail == (int) value.detail,
                    "the value must be a constant that fits an int");
            run.names.put(item.name.getText(), new Names.Constant(run.operators.integer(Basic.INT, value.detail)));
            negative |= value.detail < 0;
            next = value.detail + 1;
        }
        CType type = CType.Int.of(Integer.SIZE, negative);
        run.names.put(tag, new Names.Alias(type));
        return type;
    }
}
