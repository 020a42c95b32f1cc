package dev.tacit.mpc.bgp.internal;

/** What a neighbour is to an AS, in the order of preference. */
enum Relation {
    CUSTOMER(1, 12),
    PEER(0, 8),
    PROVIDER(2, 4);

    /** Bit 0 marks a customer and bit 1 a provider. */
    final byte bits;
    /** The preference that follows from it, with room around it for favourites. */
    final byte preference;

    Relation(int bits, int preference) {
        this.bits = (byte) bits;
        this.preference = (byte) preference;
    }

    Relation reversed() {
        return this == PEER ? PEER : this == CUSTOMER ? PROVIDER : CUSTOMER;
    }
}
