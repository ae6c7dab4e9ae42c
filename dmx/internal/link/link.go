// Package link sends UDP without ever making the sender wait, and heals when the network comes back.
package link

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/net/ipv4"
)

const (
	checkInterval = 250 * time.Millisecond
	multicastTTL  = 64
	sendBuffer    = 1 << 20 // bytes: a few frames of hundreds of universes
)

var errQueueFull = errors.New("the network is not taking our packets")

// Spec says where a link leads.
type Spec struct {
	Interface string // a name or an address; empty lets the system choose
	Target    Target
	FromPort  uint16 // 0 lets the system choose
}

// Link is one socket, which a goroutine keeps fit for the network as it is now. Each target has its
// own, so that one whose queue is full cannot hold up another.
type Link struct {
	spec   Spec
	cancel context.CancelFunc
	tried  chan struct{} // closed after the first attempt to open the socket
	host   netip.Addr    // the target, once resolved

	mu      sync.Mutex
	socket  *socket
	route   route
	fault   error // found by the last check
	refused error // from a send since the last check
}

// route is what a socket was opened for.
type route struct {
	via Interface
	to  netip.AddrPort
}

// Open starts a link. It cannot fail: see [Link.Health].
func Open(spec Spec) *Link {
	ctx, cancel := context.WithCancel(context.Background())
	l := &Link{spec: spec, cancel: cancel, tried: make(chan struct{})}
	go l.keep(ctx)
	return l
}

// Tried is closed once the link has either opened or found a fault.
func (l *Link) Tried() <-chan struct{} { return l.tried }

// Opening reports whether the link's first try is still under way.
func (l *Link) Opening() bool {
	select {
	case <-l.tried:
		return false
	default:
		return true
	}
}

// Send sends a packet to the link's target. A link with no target sends to group, or broadcasts if
// that is not valid. It reports whether the packet left, and does not allocate.
func (l *Link) Send(packet []byte, group netip.AddrPort) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.socket == nil {
		return false
	}
	to := l.route.to
	if l.spec.Target.Host == "" && group.IsValid() {
		to = group
	}
	err := l.socket.send(packet, to)
	if err != nil {
		l.refused = err
	}
	return err == nil
}

// Health returns the interface in use, and what is wrong, if anything.
func (l *Link) Health() (via Interface, fault error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.route.via, cmp.Or(l.fault, cause(l.refused))
}

// Close ends the link.
func (l *Link) Close() {
	l.cancel()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.socket.close()
	l.socket = nil
}

func (l *Link) keep(ctx context.Context) {
	ticker := time.NewTicker(checkInterval)
	defer ticker.Stop()
	l.check(ctx)
	close(l.tried)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			l.check(ctx)
		}
	}
}

// check opens a new socket if the route has changed. Through a fault the old one stays in use, so
// that packets flow again the moment that they can.
func (l *Link) check(ctx context.Context) {
	var spare *socket
	wanted, fault := l.findRoute(ctx)
	if fault == nil && wanted != l.route { // only this goroutine writes the route
		spare, fault = l.dial(ctx, wanted)
	}
	l.mu.Lock()
	if spare != nil && ctx.Err() == nil {
		l.socket, l.route, l.refused, spare = spare, wanted, nil, l.socket
	}
	l.fault, l.refused = cmp.Or(fault, cause(l.refused)), nil
	l.mu.Unlock()
	spare.close()
}

func (l *Link) findRoute(ctx context.Context) (r route, err error) {
	target := l.spec.Target
	if target.Host != "" && !l.host.IsValid() {
		found, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", target.Host)
		if err != nil {
			return r, fmt.Errorf("cannot find the host %s: %w", target.Host, err)
		}
		l.host = found[0].Unmap()
	}
	switch {
	case l.host.IsLoopback(): // whatever interface is named, this is the only way there
		r.via, err = Toward(l.host)
	case l.spec.Interface != "":
		if r.via, err = Find(l.spec.Interface); err != nil {
			err = errors.New(l.spec.Interface + " is not connected")
		}
	case target.Host == "" || l.host.IsMulticast() || l.host == everyone:
		r.via, err = forGroups()
	default:
		r.via, err = Toward(l.host)
	}
	r.to = netip.AddrPortFrom(cmp.Or(l.host, r.via.Broadcast()), target.Port)
	return r, cmp.Or(err, r.via.ready())
}

// bindSource opens the port that packets leave from.
func (l *Link) bindSource(r route) (*net.UDPConn, error) {
	from := netip.AddrPortFrom(r.via.Address.Addr(), l.spec.FromPort)
	toItself := from == r.to // that socket would get its own packets, and the receiver none
	if l.spec.FromPort == 0 || toItself {
		return net.ListenUDP("udp4", &net.UDPAddr{IP: from.Addr().AsSlice()})
	}
	conn, err := bind(from)
	if err != nil {
		return nil, fmt.Errorf("cannot have port %d to send from: %w", from.Port(), cause(err))
	}
	return conn, nil
}

func (l *Link) dial(ctx context.Context, r route) (*socket, error) {
	conn, err := l.bindSource(r)
	if err != nil {
		return nil, err
	}
	_ = conn.SetWriteBuffer(sendBuffer) // the system's own size serves a small patch
	options := ipv4.NewPacketConn(conn)
	if l.spec.Target.Host == "" || l.host.IsMulticast() {
		err = cmp.Or(
			options.SetMulticastInterface(r.via.system()),
			options.SetMulticastTTL(multicastTTL),
			options.SetMulticastLoopback(true),
		)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	if local, ok := conn.LocalAddr().(*net.UDPAddr); ok && l.spec.FromPort == 0 {
		l.claim(ctx, netip.AddrPortFrom(r.via.Address.Addr(), local.AddrPort().Port()))
	}
	return newSocket(conn)
}
