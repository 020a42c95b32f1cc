dev.tacit.mpc.proximity.internal.ProximityApp
