package dev.tacit.mpc.contract;

class DgkTriplesTest extends EncryptedTriplesContract {
    DgkTriplesTest() {
        super("dgk");
    }
}
