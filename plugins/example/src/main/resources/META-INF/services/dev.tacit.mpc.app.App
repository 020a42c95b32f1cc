com.example.auction.AuctionApp
