dev.tacit.mpc.app.pfe.internal.PfeApp
