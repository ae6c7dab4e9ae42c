package e2e

import (
	"context"
	"net"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

// showWith returns the path of a show that has only some settings.
func showWith(t testing.TB, settings string) string {
	return write(t, t.TempDir(), "show.toml", "version = 1\n"+settings+"\n")
}

// visualizer binds an address with some socket options, and no others.
func visualizer(t testing.TB, address string, options ...int) *receiver {
	t.Helper()
	config := net.ListenConfig{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) {
			for _, option := range options {
				_ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, option, 1)
			}
		})
	}}
	conn, err := config.ListenPacket(context.Background(), "udp4", address)
	if err != nil {
		t.Fatalf("with options %v: %v", options, err)
	}
	return receive(t, conn.(*net.UDPConn))
}

func everyPacket(packet) bool { return true }

func isArtDmx(p packet) bool { return len(p.data) == 530 }

// checkCounted checks that packets come, and that the sequence number at an offset skips none.
func checkCounted(p *program, r *receiver, kind func(packet) bool, offset int) {
	p.t.Helper()
	p.await("packets", func() bool { return len(r.all(kind)) >= 10 })
	packets := r.all(kind)
	for i, next := range packets[1:] {
		step := next.data[offset] - packets[i].data[offset]
		wrapped := step == 2 && next.data[offset] == 1 // Art-Net leaves out 0
		if step != 1 && !wrapped {
			p.t.Errorf("packet %d is followed by %d", packets[i].data[offset], next.data[offset])
		}
	}
}

func TestAReceiverOnThisComputerGetsEveryPacketWhoeverStartsFirst(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn)
	for _, reuse := range [][]int{nil, {unix.SO_REUSEADDR}, {unix.SO_REUSEPORT}} {
		for _, weAreFirst := range []bool{true, false} {
			var p *program
			start := func() {
				p = headless(t, "--artnet-to", "127.0.0.1", "--dmx-interface", "lights")
				p.awaitText("Sending Art-Net")
			}
			if weAreFirst {
				start()
			}
			artNet := visualizer(t, "0.0.0.0:6454", reuse...)
			sACN := visualizer(t, "0.0.0.0:5568", reuse...)
			group := &net.UDPAddr{IP: net.IPv4(239, 255, 0, 1)}
			if err := ipv4.NewPacketConn(sACN.conn).JoinGroup(must(net.InterfaceByName("lights")), group); err != nil {
				t.Fatal(err)
			}
			if !weAreFirst {
				start()
			}
			checkCounted(p, artNet, isArtDmx, 12)
			checkCounted(p, sACN, packet.isData, 111)
			if first := artNet.all(isArtDmx)[0].data[12]; !weAreFirst && first != 1 {
				t.Errorf("the first packet that came is number %d", first)
			}
			_ = p.cmd.Process.Signal(syscall.SIGTERM)
			if code := p.exitCode(); code != 0 {
				t.Errorf("exit code %d; the program printed:\n%s", code, p.printed())
			}
			_ = artNet.conn.Close()
			_ = sACN.conn.Close()
		}
	}
}

func TestWhatCannotHaveItsPortSaysSoAndTakesItOnceItIsFree(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn)
	artNet := visualizer(t, "0.0.0.0:6454")
	sACN := visualizer(t, "0.0.0.0:5568")
	p := headless(t, showWith(t, `
inputs = { timecode = true, console = true }
output.sacn.look_for_sources = true
output.artnet.answer_polls = true`), "--artnet-to", "10.9.0.255")
	p.awaitText("no timecode can arrive, since port 6454 cannot be had: address already in use")
	p.awaitText("Art-Net polls are not answered: port 6454 cannot be had: address already in use")
	p.awaitText("cannot listen on 239.255.0.100:5568: address already in use")
	p.awaitText("Other sACN sources are not noticed")
	checkCounted(p, artNet, isArtDmx, 12)

	_ = artNet.conn.Close()
	_ = sACN.conn.Close()
	console := visualizer(t, "10.9.0.1:0")
	p.await("a reply to a poll", func() bool {
		poll := []byte("Art-Net\x00\x00\x20\x00\x0e\x00\x00")
		must(console.conn.WriteTo(poll, &net.UDPAddr{IP: net.IPv4(10, 9, 0, 255), Port: 6454}))
		return len(console.all(everyPacket)) > 0
	})
	headless(t, "--dmx-name", "Desk", "--dmx-universe", "100")
	p.awaitText(`The console "Desk at 10.9.0.1" runs playback`)
	headless(t, "--dmx-name", "Rival")
	p.awaitText(`"Rival" at 10.9.0.1 also sends on universe 1`)
}

func TestTimecodeOnASharedPortLeavesUnicastToTheVisualizerAndSaysSo(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	r := visualizer(t, "0.0.0.0:6454", unix.SO_REUSEADDR)
	p := headless(t, showWith(t, "inputs.timecode = true"), "--no-dmx", "--artnet-to", "127.0.0.1")
	p.awaitText("another program has port 6454, so timecode must be broadcast")
	checkCounted(p, r, isArtDmx, 12)
}

func TestArtDmxLeavesFromPort6454OnlyWhenThatIsChosen(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn)
	chosen := showWith(t, "output.artnet.from_port_6454 = true")
	for _, c := range []struct {
		show, to string
		want     bool
	}{
		{showWith(t, ""), "10.9.0.255:6454", false},
		{chosen, "10.9.0.255:6454", true},
		{chosen, "127.0.0.1:7000", true},
		{chosen, "127.0.0.1:6454", false}, // from there we would take the receiver's packets ourselves
	} {
		r := visualizer(t, c.to, unix.SO_REUSEADDR)
		p := headless(t, c.show, "--no-dmx", "--artnet-to", c.to)
		checkCounted(p, r, isArtDmx, 12)
		if from := r.all(isArtDmx)[0].from; (from.Port() == 6454) != c.want {
			t.Errorf("to %s, they come from %s", c.to, from)
		}
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		p.exitCode()
		_ = r.conn.Close()
	}
	visualizer(t, "0.0.0.0:6454")
	p := headless(t, chosen, "--no-dmx", "--artnet-to", "10.9.0.255")
	p.awaitText("cannot have port 6454 to send from: address already in use")
}

func TestAHeadlessRunThatSentNothingFailsWithTheSocketsOwnError(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, "ip route add prohibit 10.8.0.0/16")
	r := listen(t)
	take := write(t, t.TempDir(), "short.csv", "time,x,y,z\n0,0,0,4\n0.2,1,0,4\n")
	for _, c := range []struct {
		args string
		code int
		want string
	}{
		{"--duration 0.3", 1, "nothing was sent: sACN (multicast): no network is connected"},
		{"--play " + take, 1, "nothing was sent"},
		{"--duration 0.3 --dmx-to 10.7.0.1", 1, "sent: sACN (10.7.0.1:5568): cannot reach 10.7.0.1: network is unreachable"},
		{"--duration 0.3 --dmx-to 10.8.0.1", 1, "sent: sACN (10.8.0.1:5568): cannot reach 10.8.0.1: permission denied"},
		{"--duration 1 --dmx-to 10.8.0.1 --dmx-to " + r.address(), 0, "cannot send"},
		{"--duration 0.3 --no-dmx", 0, "no output"},
	} {
		p := headless(t, strings.Fields(c.args)...)
		if code := p.exitCode(); code != c.code || !strings.Contains(p.printed(), c.want) {
			t.Errorf("%s: exit code %d; the program printed:\n%s", c.args, code, p.printed())
		}
	}
}
