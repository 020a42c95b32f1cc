package dev.tacit.mpc.c.internal;

/** One run of a C program at compile time, on public values and on terms for the secret ones: the parts that share it. */
final class Execution {
    final Terms terms;
    final Pointers pointers;
    final Paths paths;
    final Memory memory;
    final Operators operators;
    final Bounds bounds;
    final Names globals = new Names(null);
    final Expressions expressions = new Expressions(this);
    final Declarations declarations = new Declarations(this);
    final Statements statements = new Statements(this);
    final Calls calls = new Calls(this);
    Names names = globals;

    /** Takes the rounds of a loop without a public bound, or 0 if the user gave none. */
    Execution(CParser.UnitContext unit, int unroll) {
        this.terms = new Terms(unit);
        this.pointers = new Pointers(terms);
        this.paths = new Paths(terms, pointers);
        this.memory = new Memory(terms, pointers, paths);
        this.operators = new Operators(terms, pointers, paths);
        this.bounds = new Bounds(terms, paths, unroll);
    }

    /** Runs something in a block of its own. */
    void inBlock(Runnable action) {
        Names outer = names;
        names = new Names(outer);
        action.run();
        names = outer;
    }
}
