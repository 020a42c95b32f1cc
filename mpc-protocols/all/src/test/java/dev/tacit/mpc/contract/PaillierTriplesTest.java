package dev.tacit.mpc.contract;

class PaillierTriplesTest extends EncryptedTriplesContract {
    PaillierTriplesTest() {
        super("paillier");
    }
}
