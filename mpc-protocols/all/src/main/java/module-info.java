/** Every protocol: the one dependency that a service adds. */
module dev.tacit.mpc.all {
    requires transitive dev.tacit.mpc.arithmetic;
    requires transitive dev.tacit.mpc.ecelgamal;
    requires transitive dev.tacit.mpc.fss;
    requires transitive dev.tacit.mpc.gmw;
    requires transitive dev.tacit.mpc.onionpir;
    requires transitive dev.tacit.mpc.ot;
    requires transitive dev.tacit.mpc.paillierdgk;
    requires transitive dev.tacit.mpc.pfe;
    requires transitive dev.tacit.mpc.pir;
    requires transitive dev.tacit.mpc.psi;
    requires transitive dev.tacit.mpc.yao;
}
