package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Runs {@code mpc_main} on its inputs, and makes a circuit of its outputs. */
final class EntryPoint {
    private static final String ENTRY = "mpc_main";
    private static final String INPUT = "INPUT_";
    private static final String OUTPUT = "OUTPUT_";
    /** Parties up to this one need no inputs of those before them. */
    private static final int THIRD_PARTY = 2;

    /** The scalars that one path through a variable's members reaches, over all elements of its arrays. */
    private record Leaf(String path, CType scalar, List<Integer> offsets) {}

    private final Execution run;
    private final Source source;
    private final List<Circuit.Port> inputPorts = new ArrayList<>();
    private final List<Trace.Port> inputs = new ArrayList<>();
    private final Map<String, Value> outputs = new LinkedHashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final NavigableMap<Integer, ParserRuleContext> parties = new TreeMap<>();

    EntryPoint(Execution run, Source source) {
        this.run = run;
        this.source = source;
    }

    Circuit compile(CParser.UnitContext unit) {
        for (CParser.FunctionContext function : unit.function()) {
            String name = Declarations.name(function.declarator());
            run.terms.at(function);
            Refusal.unless(run.globals.find(name) == null, name + " is defined twice");
            run.globals.put(name, new Names.Function(function));
        }
        unit.declaration().forEach(declaration -> run.declarations.execute(declaration, null));
        if (!(run.globals.find(ENTRY) instanceof Names.Function entry)) {
            throw new Refusal("there is no function " + ENTRY + ", which is where the computation starts");
        }
        CParser.FunctionContext main = entry.definition();
        Value returned = run.calls.enter(
                main, main, List.of(), () -> Calls.parameters(main).forEach(this::parameter), this::local);
        if (!returned.type().equals(Basic.VOID)) {
            Value place = run.memory.allocate(returned.type(), false);
            run.memory.store(place, returned);
            outputs.put("return", place);
        }
        Refusal.unless(!inputs.isEmpty(), ENTRY + " has no inputs; name them INPUT_A... and INPUT_B...");
        Refusal.unless(!outputs.isEmpty(), ENTRY + " has no outputs; return a value, or name a local OUTPUT_...");
        int count = parties.lastKey() + 1;
        if (count > THIRD_PARTY + 1 && parties.size() < count) {
            run.terms.at(requireNonNull(parties.get(count - 1)));
            throw new Refusal("the letter after INPUT_ names the party, and some before this one have no input");
        }
        return circuit(count > 2 ? OptionalInt.of(count) : OptionalInt.empty());
    }

    private Circuit circuit(OptionalInt count) {
        List<Circuit.Port> ports = new ArrayList<>();
        List<Trace.Port> results = new ArrayList<>();
        Term exceeded = run.bounds.exceeded();
        outputs.forEach((name, place) -> leaves(name, place.type(), List.of(0)).forEach(leaf -> {
            ports.add(port(leaf, Optional.empty()));
            // What a loop leaves half done is no output of the function, and must not be seen.
            results.add(new Trace.Port(
                    type(leaf.scalar),
                    leaf.offsets.stream()
                            .map(offset -> run.memory
                                    .load(new Value(leaf.scalar, place.pointer().plus(offset)))
                                    .term())
                            .map(term -> run.terms.select(exceeded, run.terms.constant(term.width, 0), term))
                            .map(term ->
                                    run.terms.window(term, 0, type(leaf.scalar).width(), false))
                            .toList()));
        }));
        if (!exceeded.is(0)) {
            ports.add(new Circuit.Port(Outputs.FAILURE + run.bounds.complaint(source), Optional.empty()));
            results.add(new Trace.Port(Type.BIT, List.of(exceeded)));
        }
        Trace trace = Outlining.of(Reassociation.of(new Trace(inputs, results, run.terms.finish())));
        return new Circuit(Vectorizer.function(trace, source), inputPorts, ports, count);
    }

    private void parameter(CParser.ParameterContext parameter) {
        run.terms.at(parameter);
        String name = parameter.declarator() == null ? "" : Declarations.name(parameter.declarator());
        Refusal.unless(
                name.startsWith(INPUT), "a parameter of " + ENTRY + " is an input, named INPUT_A... or INPUT_B...");
        run.names.put(name, new Names.Variable(requireNonNull(local(name, run.declarations.type(parameter), false))));
    }

    private @Nullable Value local(String name, CType type, boolean initialized) {
        if (!name.startsWith(INPUT) && !name.startsWith(OUTPUT)) {
            return null;
        }
        Refusal.unless(declared.add(name), name + " is declared a second time; declare it once, outside loops");
        List<Leaf> leaves = leaves(name, type, List.of(0));
        Value place = run.memory.allocate(type, name.startsWith(OUTPUT));
        if (name.startsWith(OUTPUT)) {
            outputs.put(name, place);
            return place;
        }
        Refusal.unless(!initialized, name + " is an input, and cannot have an initial value");
        Refusal.unless(
                name.matches(INPUT + "[A-Z].*"),
                "a capital letter after INPUT_ names the party: A for the first, B for the second");
        int party = name.charAt(INPUT.length()) - 'A';
        parties.putIfAbsent(party, run.terms.site());
        for (Leaf leaf : leaves) {
            List<Term> terms = new ArrayList<>();
            for (int offset : leaf.offsets) {
                terms.add(run.terms.parameter(type(leaf.scalar).width()));
                Term cell = run.terms.window(terms.get(terms.size() - 1), 0, Byte.SIZE * leaf.scalar.size(), false);
                run.memory.store(new Value(leaf.scalar, place.pointer().plus(offset)), new Value(leaf.scalar, cell));
            }
            inputPorts.add(port(leaf, Optional.of(Party.of(party))));
            inputs.add(new Trace.Port(type(leaf.scalar), terms));
        }
        return place;
    }

    private static Circuit.Port port(Leaf leaf, Optional<Party> party) {
        return new Circuit.Port(
                leaf.path,
                party,
                leaf.scalar instanceof CType.Real ? Circuit.Notation.FLOATS : Circuit.Notation.INTEGERS);
    }

    private static Type type(CType scalar) {
        return scalar.equals(Basic.BOOL)
                ? Type.BIT
                : new Type(Byte.SIZE * scalar.size(), scalar instanceof CType.Int integer && integer.signed());
    }

    private static List<Leaf> leaves(String path, CType type, List<Integer> offsets) {
        Refusal.unless(type.size() > 0, path + " is empty");
        if (type instanceof CType.Array array) {
            int stride = array.element().size();
            return leaves(
                    path + "[" + array.length() + "]",
                    array.element(),
                    offsets.stream()
                            .flatMap(
                                    offset -> IntStream.range(0, array.length()).mapToObj(i -> offset + i * stride))
                            .toList());
        }
        if (type instanceof CType.Struct struct && !struct.isUnion) {
            return struct.fields.stream()
                    .flatMap(field -> leaves(
                            field.name().isEmpty() ? path : path + "." + field.name(),
                            field.type(),
                            offsets.stream()
                                    .map(offset -> offset + field.offset())
                                    .toList())
                            .stream())
                    .toList();
        }
        Refusal.unless(
                type instanceof CType.Int || type instanceof CType.Real,
                path + " is a pointer or a union; inputs and outputs are numbers, arrays and structs");
        return List.of(new Leaf(path, type, offsets));
    }
}
