package dev.tacit.mpc.internal.compile;

/** The arena of every value of a program. */
interface Choice {
    /** Puts whatever the pins leave open into the default sharing. */
    static Choice uniform(Arenas arenas) {
        return new Choice() {
            @Override
            public int arena(Instance instance, int id) {
                return orDefault(instance.pins.fixed(id));
            }

            @Override
            public int resultArena(Instance instance, int index) {
                return instance.isProgram
                        ? arena(instance, instance.body.results().get(index))
                        : orDefault(instance.resultPins.get(index));
            }

            private int orDefault(int pin) {
                return pin == Pins.OPEN ? arenas.byDefault() : pin;
            }
        };
    }

    /** Returns where a node is computed, or where a parameter is passed. */
    int arena(Instance instance, int id);

    /** Returns where a function returns a result, or where an output leaves from. */
    int resultArena(Instance instance, int index);
}
