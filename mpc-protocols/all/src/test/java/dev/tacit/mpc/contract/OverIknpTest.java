package dev.tacit.mpc.contract;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.yao.Yao;
import org.junit.jupiter.api.Tag;

@Tag("long")
@net.jqwik.api.Tag("long")
class OverIknpTest extends SharingContract {
    OverIknpTest() {
        super(2, Options.defaults().withSetting("ot", "iknp"), Gmw.SHARING, Yao.SHARING, Arithmetic.SHARING);
    }
}
