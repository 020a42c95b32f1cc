tacit-profile = 1
round-trip-millis = 12.5
megabits-per-second = 940.0
slowdown.yao = 1.25
