package dev.tacit.mpc.psi;

/**
 * Who holds the users in contact discovery. In every form the client's contacts stay secret as long as the first and the
 * fourth server do not collude with the second or the third.
 */
public enum ContactForm {
    /** Two servers, each with the hashes of all users. */
    TWO(2),
    /** The first server has the hashes, and the second and third have XOR shares of them. */
    THREE(3),
    /** The first and fourth have one pair of shares, and the second and third another. */
    FOUR(4),
    /** Two servers, of which the second sees only the outputs of an OPRF whose key the first has. */
    OPRF(2);

    private final int servers;

    ContactForm(int servers) {
        this.servers = servers;
    }

    /** Returns the number of servers. */
    public int servers() {
        return servers;
    }
}
