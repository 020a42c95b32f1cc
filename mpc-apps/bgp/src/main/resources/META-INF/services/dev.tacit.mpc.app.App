dev.tacit.mpc.bgp.internal.BgpApp
