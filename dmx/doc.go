// Package dmx turns snapshots into packets.
//
// A [Profile] says what each DMX channel carries. A [Stream] samples a world at a steady rate on a
// goroutine of its own, and sends each instant on every [Output] that is on. A [Monitor]
// receives and decodes them all.
package dmx
