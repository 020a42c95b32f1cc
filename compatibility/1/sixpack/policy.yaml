version: 1
rpki: vrps.json
bogon-exceptions: [198.18.0.0/15, AS64496-AS64511]
rules:
  - as-path: _64511_
    rank: drop
  - neighbour: [AS64502, 192.0.2.7]
    prefix: ["198.18.0.0/15{16,24}", "2001:db8::/32+"]
    rank: 3
