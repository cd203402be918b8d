// The clock, and dates in UTC and in a local zone.
from "../fixtures/show.nut" import show, fails
from "datetime" import clock, date, time
from "system" import setenv

let before = clock()
show(type(before), clock() >= before, time() > 1700000000, date().len()) // expect: 'float' true true 8
show(date(0, 'u')) // expect: {day=1 hour=0 min=0 month=0 sec=0 wday=4 yday=0 year=1970}
show(date(-1, 'u')) // expect: {day=31 hour=23 min=59 month=11 sec=59 wday=3 yday=364 year=1969}
show(date(1709210096, 'u')) // expect: {day=29 hour=12 min=34 month=1 sec=56 wday=4 yday=59 year=2024}
show(date(1709210096000, 'u')) // expect: {day=17 hour=6 min=13 month=8 sec=20 wday=3 yday=260 year=56132}
show(date(-400000000000, 'u')) // expect: {day=3 hour=8 min=53 month=6 sec=20 wday=6 yday=183 year=-10706}
fails(@() date(9223372036854775807, 'u')) // expect: crt api failure
fails(@() date(-9223372036854775807 - 1, 'u')) // expect: crt api failure
setenv("TZ", "EAST-3")
show(date(0).hour, date(0, 'l').hour, date(0, 'u').hour) // expect: 3 3 0
setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
show(date(1704067200).hour, date(1719792000).hour) // expect: 1 2
// A path cannot lead out of the folder of zones.
setenv("TZ", "../zoneinfo/Asia/Tokyo")
show(date(0).hour) // expect: 0
