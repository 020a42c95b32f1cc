import org.jspecify.annotations.NullMarked;

/** An example of a plugin jar, with a sharing and an app. As a module, it compiles against exported types only. */
@NullMarked
module com.example.auction {
    requires dev.tacit.mpc.app;

    opens com.example.auction to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            com.example.auction.AuctionApp;
    provides dev.tacit.mpc.spi.Sharing with
            com.example.auction.Trio;
}
