dev.tacit.mpc.app.onionpir.internal.OnionPirApp
