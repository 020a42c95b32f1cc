package dev.tacit.mpc.contract;

import org.junit.jupiter.api.Tag;

@Tag("long")
@net.jqwik.api.Tag("long")
class DgkTriplesTest extends EncryptedTriplesContract {
    DgkTriplesTest() {
        super("dgk");
    }
}
