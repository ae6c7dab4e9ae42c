package dmx

import (
	"fmt"
	"net/netip"
	"sync"
	"time"

	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/sacn"
)

// watcher listens on the universes that we multicast, for other sources.
type watcher struct {
	mu        sync.Mutex
	cid       [16]byte
	wire      *wire
	joinedVia Interface
	listeners map[int]*link.Listener
	rival     string // a sentence about the one that was heard first, while it lasts
	rivalCID  [16]byte
	heard     time.Time
}

func (w *watcher) configure(cid [16]byte, universes []int, wires []*wire) {
	w.mu.Lock()
	defer w.mu.Unlock()
	before := w.listeners
	w.cid = cid
	w.wire = nil
	w.joinedVia = Interface{}
	w.listeners = map[int]*link.Listener{}
	if multicasts(wires) {
		w.wire = wires[0]
		for _, universe := range universes {
			if l := before[universe]; l != nil {
				w.listeners[universe] = l
			} else if l, err := link.Listen(sacn.Group(universe), w.hear); err == nil { // else we send, unwarned
				w.listeners[universe] = l
			}
			delete(before, universe)
		}
	}
	for _, l := range before {
		l.Close()
		w.heard = time.Time{}
	}
}

func (w *watcher) hear(_ *link.Listener, packet []byte, from netip.AddrPort) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if sacn.IsFrom(packet, w.cid) {
		return
	}
	data, ok := sacn.ParseData(packet)
	if !ok || w.listeners[data.Universe] == nil || data.Options&sacn.Terminated != 0 {
		return
	}
	now := time.Now()
	if now.Sub(w.heard) > sacn.SourceTimeout {
		w.rivalCID = data.CID
		w.rival = fmt.Sprintf("%q at %s also sends on universe %d, at priority %d",
			data.Name, from.Addr(), data.Universe, data.Priority)
	}
	if data.CID == w.rivalCID {
		w.heard = now
	}
}

// warning returns a sentence about another source, or nothing. It also follows the output to the
// interface that it uses now.
func (w *watcher) warning(now time.Time) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.wire == nil {
		return ""
	}
	if via, _ := w.wire.Health(); via != w.joinedVia {
		w.joinedVia = via
		for universe, l := range w.listeners {
			l.Join(sacn.Group(universe).Addr(), via)
		}
	}
	if now.Sub(w.heard) > sacn.SourceTimeout {
		return ""
	}
	return w.rival
}
