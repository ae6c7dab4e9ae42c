package dmx

import (
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"drone-sim/dmx/internal/link"
	"drone-sim/dmx/internal/sacn"
)

// watcher listens on the universes that we multicast, for other sources, if the settings ask for that.
type watcher struct {
	mu        sync.Mutex
	cid       [16]byte
	wire      *wire // nil while it does not look
	universes []int
	joinedVia Interface
	listeners map[int]*link.Listener
	fault     error // why a universe has no listener
	retry     retry
	rival     string // a sentence about the one that was heard first, while it lasts
	rivalCID  [16]byte
	heard     time.Time
}

func (w *watcher) configure(s *Settings, cid [16]byte, universes []int, wires []*wire) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cid = cid
	w.wire = nil
	w.universes = nil
	if s.SACN.LookForSources && multicasts(wires) {
		w.wire = wires[0]
		w.universes = universes
	}
	for universe, l := range w.listeners {
		if !slices.Contains(w.universes, universe) {
			l.Close()
			delete(w.listeners, universe)
			w.heard = time.Time{}
		}
	}
	w.listen()
}

// listen opens the listeners that are missing, until one fails.
func (w *watcher) listen() {
	if w.listeners == nil {
		w.listeners = map[int]*link.Listener{}
	}
	w.fault = nil
	for _, universe := range w.universes {
		if w.listeners[universe] != nil {
			continue
		}
		l, err := link.Listen(sacn.Group(universe), w.hear)
		if err != nil {
			w.fault = err
			return
		}
		w.listeners[universe] = l
		w.joinedVia = Interface{}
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

// warning returns a sentence about another source or about a port that cannot be had, or nothing. It also
// follows the output to the interface that it uses now.
func (w *watcher) warning(now time.Time) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.wire == nil {
		return ""
	}
	if w.retry.due(now) {
		w.listen()
	}
	if via, _ := w.wire.Health(); via != w.joinedVia {
		w.joinedVia = via
		for universe, l := range w.listeners {
			l.Join(sacn.Group(universe).Addr(), via)
		}
	}
	if w.fault != nil {
		return "Other sACN sources are not noticed: " + w.fault.Error()
	}
	if now.Sub(w.heard) > sacn.SourceTimeout {
		return ""
	}
	return w.rival
}
