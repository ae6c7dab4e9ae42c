//go:build !windows

package system

import "io"

// LeadsNowhere is false, since this system does not close a program's standard streams.
func LeadsNowhere(io.Writer) bool { return false }

// Alert does nothing, since no stream here [LeadsNowhere].
func Alert(string) {}

// OfferQuit shows nothing and returns false, since a signal can end a program here.
func OfferQuit(string) bool { return false }
