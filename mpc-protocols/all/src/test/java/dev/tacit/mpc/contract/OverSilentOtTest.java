package dev.tacit.mpc.contract;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.yao.Yao;
import org.junit.jupiter.api.Tag;

@Tag("long")
@net.jqwik.api.Tag("long")
class OverSilentOtTest extends SharingContract {
    OverSilentOtTest() {
        super(2, Options.defaults().withSetting("ot", "silent"), Gmw.SHARING, Yao.SHARING, Arithmetic.SHARING);
    }
}
