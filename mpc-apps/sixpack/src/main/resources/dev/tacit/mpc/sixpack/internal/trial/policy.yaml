version: 1
rpki: vrps.json
# The trial uses what is set aside for examples. A real member deletes this line.
bogon-exceptions: [198.18.0.0/15, 203.0.113.0/24, "2001:db8::/32", AS64496-AS64511]
# The first rule that matches ranks a route. Without one, a shorter path ranks higher. Save the file to apply it.
rules:
  - as-path: _64511_
    rank: drop
  - prefix: 0.0.0.0/0{25,32}
    rank: drop
  # To prefer alice over bob for the prefix that all three announce:
  # - neighbour: AS64501
  #   prefix: 203.0.113.0/24
  #   rank: 15
  # - rank: 10
