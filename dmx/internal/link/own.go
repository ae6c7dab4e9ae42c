package link

import (
	"context"
	"net/netip"
	"sync"
	"time"
)

// sources has the link of each address that this program sends from.
var sources sync.Map

// IsOwn reports whether a packet from an address was sent by one of this program's links. It never waits.
// A [Spec.FromPort] does not count, since a console on this computer may send from that port too.
func IsOwn(from netip.AddrPort) bool {
	_, own := sources.Load(from)
	return own
}

// claim notes that the link sends from an address, until its last packets have surely been read.
func (l *Link) claim(ctx context.Context, from netip.AddrPort) {
	const unread = 2 * time.Second
	sources.Store(from, l)
	context.AfterFunc(ctx, func() {
		time.AfterFunc(unread, func() { sources.CompareAndDelete(from, l) })
	})
}
