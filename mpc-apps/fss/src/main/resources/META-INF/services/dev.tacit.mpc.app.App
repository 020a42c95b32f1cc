dev.tacit.mpc.app.fss.internal.MpfssApp
