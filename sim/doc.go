// Package sim is the world and its time.
//
// A [World] is a fixed-step machine with no clock and no I/O: the same [Settings] and the same calls
// give the same bytes on one platform. A [Runner] ties a world to the wall clock and hands out
// snapshots of any instant to any goroutine.
//
// Units are SI and frames are those of [drone-sim/sim/geom]. Settings hold what a person types, so
// their angles are in degrees; everything else is in radians.
package sim
