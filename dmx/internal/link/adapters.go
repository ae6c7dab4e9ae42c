package link

import (
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// listInterval is the time between two listings. On Windows each takes about 3 ms for each adapter.
const listInterval = 2 * time.Second

// adapters is shared by all links and listeners, as the computer's adapters are.
var adapters = adapterList{ask: askSystem}

// adapterList keeps the system's last answer, so that no reader waits for the next.
type adapterList struct {
	ask    func() []Interface
	start  sync.Once
	latest atomic.Pointer[[]Interface]
}

// Interfaces returns each IPv4 address of each interface, and the interfaces that have none. Only the
// first call waits for the system. From then on a goroutine renews the list.
func Interfaces() []Interface { return adapters.get() }

func (a *adapterList) get() []Interface {
	a.start.Do(func() {
		a.renew()
		go func() {
			for range time.Tick(listInterval) {
				a.renew()
			}
		}()
	})
	return slices.Clone(*a.latest.Load())
}

func (a *adapterList) renew() { a.latest.Store(new(a.ask())) }

func askSystem() []Interface {
	var all []Interface
	system, _ := net.Interfaces() // a system that cannot list them has none to offer
	for _, s := range system {
		first := len(all)
		plain := Interface{Name: s.Name, index: s.Index, flags: s.Flags}
		addresses, _ := s.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() {
				all = append(all, plain)
				all[len(all)-1].Address = prefix
			}
		}
		if len(all) == first {
			all = append(all, plain)
		}
	}
	return all
}
