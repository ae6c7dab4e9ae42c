// Package cache asks the processor to bring memory near before it is needed. That is only a hint: it changes no
// result, and on a processor that this package does not know it does nothing.
package cache

import "unsafe"

// Fetch asks for the memory of a value, and does not wait for it.
func Fetch[T any](value *T) { FetchPart(value, 0, unsafe.Sizeof(*value)) }

// FetchPart is [Fetch] for some bytes at an offset. To take the address of a field instead would wait for the value,
// which Go reads to see that the pointer is not nil.
func FetchPart[T any](value *T, offset, bytes uintptr) {
	fetch(unsafe.Add(unsafe.Pointer(value), offset), bytes)
}
