package rpc

import (
	"context"
	"net"
)

type localKey struct{}

// Local reports whether the call that has a context comes from this machine.
func Local(ctx context.Context) bool { return ctx.Value(localKey{}) == true }

// withCaller notes whether a connection comes from loopback, or from the very address that it reached.
func withCaller(ctx context.Context, from, to net.Addr) context.Context {
	theirs, known := from.(*net.TCPAddr)
	ours, _ := to.(*net.TCPAddr)
	local := known && (theirs.IP.IsLoopback() || ours != nil && theirs.IP.Equal(ours.IP))
	return context.WithValue(ctx, localKey{}, local)
}
