package e2e

import (
	wire "encoding/binary"
	"net"
	"net/netip"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
)

// packet is a datagram, read by the offsets of E1.31 with none of the program's code.
type packet struct {
	data []byte
	from netip.AddrPort
	at   time.Time // as the kernel stamped it
}

func (p packet) isData() bool     { return len(p.data) == 638 }
func (p packet) universe() int    { return int(wire.BigEndian.Uint16(p.data[113:])) }
func (p packet) terminated() bool { return p.isData() && p.data[112]&0x40 != 0 }
func (p packet) word(slot int) int {
	return int(wire.BigEndian.Uint16(p.data[125+slot:]))
}

// pose is what the depence profile at address 1 says of the default stage, in metres and degrees.
type pose struct{ x, y, z, pitch, pan, roll, fov float64 }

func (p packet) pose() pose {
	at := func(slot int, from, to float64) float64 { return from + (to-from)*float64(p.word(slot))/65535 }
	return pose{at(1, -10, 10), at(5, -10, 10), at(3, 0, 20), at(7, -90, 90), at(9, 0, 360), at(11, -180, 180), at(13, 120, 30)}
}

// homeLevels are the 14 slots of a drone at home.
const homeLevels = "\x7f\xff\x33\x33\x7f\xff\x7f\xff\x7f\xff\x7f\xff\x55\x55"

func (p packet) atHome() bool { return string(p.data[126:140]) == homeLevels }

// receiver keeps every packet that reaches a socket.
type receiver struct {
	conn    *net.UDPConn
	mu      sync.Mutex
	packets []packet
	wanted  func(packet) bool // nil for all
}

func listen(t testing.TB) *receiver {
	return receive(t, must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})))
}

func receive(t testing.TB, conn *net.UDPConn) *receiver {
	r := &receiver{conn: conn}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetReadBuffer(4 << 20)
	_ = must(conn.SyscallConn()).Control(func(fd uintptr) {
		_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_TIMESTAMPNS, 1)
	})
	go func() {
		data, control := make([]byte, 1500), make([]byte, 64)
		for {
			size, controlSize, _, from, err := conn.ReadMsgUDPAddrPort(data, control)
			if err != nil {
				return
			}
			stamp := must(syscall.ParseSocketControlMessage(control[:controlSize]))[0].Data
			at := time.Unix(int64(wire.NativeEndian.Uint64(stamp)), int64(wire.NativeEndian.Uint64(stamp[8:])))
			r.mu.Lock()
			if r.wanted == nil || r.wanted(packet{data: data[:size]}) {
				r.packets = append(r.packets, packet{slices.Clone(data[:size]), from, at})
			}
			r.mu.Unlock()
		}
	}()
	return r
}

func (r *receiver) address() string { return r.conn.LocalAddr().String() }

// all returns the packets so far that pass a test.
func (r *receiver) all(keep func(packet) bool) (kept []packet) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, p := range r.packets {
		if keep(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

// levels returns the live packets of a universe.
func (r *receiver) levels(universe int) []packet {
	return r.all(func(p packet) bool { return p.isData() && p.universe() == universe && !p.terminated() })
}

// last returns the latest live packet of a universe, or one of zeros.
func (r *receiver) last(universe int) packet {
	if packets := r.levels(universe); len(packets) > 0 {
		return packets[len(packets)-1]
	}
	return packet{data: make([]byte, 638)}
}

func (r *receiver) pose() pose { return r.last(1).pose() }

// still reports whether the last ten packets are the same.
func (r *receiver) still() bool {
	packets := r.levels(1)
	return len(packets) >= 10 && !slices.ContainsFunc(packets[len(packets)-10:], func(p packet) bool {
		return p.pose() != packets[len(packets)-1].pose()
	})
}

// more returns a test of whether a number of packets have come since now.
func (r *receiver) more(count int) func() bool {
	before := len(r.levels(1))
	return func() bool { return len(r.levels(1)) >= before+count }
}

// checkEnded checks that a program exits with a code, and that three terminated packets come last.
func checkEnded(p *program, r *receiver, code int) {
	p.t.Helper()
	got := p.exitCode()
	p.await("terminated packets", func() bool { return len(r.all(packet.terminated)) >= 3 })
	data := r.all(packet.isData)
	if first := slices.IndexFunc(data, packet.terminated); got != code || first != len(data)-3 {
		p.t.Errorf("exit code %d; terminated from packet %d of %d; the program printed:\n%s", got, first, len(data), p.printed())
	}
}
