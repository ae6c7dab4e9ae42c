//go:build amd64 || arm64

package cache

import "unsafe"

// fetch is in assembly, since Go has no other way to give the hint.
//
//go:noescape
func fetch(start unsafe.Pointer, bytes uintptr)
