dev.tacit.mpc.app.pir.internal.PirApp
