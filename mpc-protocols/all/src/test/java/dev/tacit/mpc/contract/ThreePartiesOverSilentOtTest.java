package dev.tacit.mpc.contract;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import org.junit.jupiter.api.Tag;

@Tag("long")
@net.jqwik.api.Tag("long")
class ThreePartiesOverSilentOtTest extends SharingContract {
    ThreePartiesOverSilentOtTest() {
        super(3, Options.defaults().withSetting("ot", "silent"), Gmw.SHARING, Arithmetic.SHARING);
    }
}
