dev.tacit.mpc.genome.internal.GenomeApp
