package e2e

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestEveryWayOutTerminatesTheStream(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		r := listen(t)
		p := headless(t, "--dmx-to", r.address())
		p.await("packets", r.more(2))
		_ = p.cmd.Process.Signal(signal)
		checkEnded(p, r, 0)
	}
	r := listen(t)
	checkEnded(headless(t, "--dmx-to", r.address(), "--duration", "200ms"), r, 0)
	r = listen(t)
	checkEnded(launch(t, binary(t, ""), t.TempDir(), []string{"DISPLAY=:54321"}, "--dmx-to", r.address()), r, 1)
}

// onDisplay opens the window of a build on an X server of its own.
func onDisplay(t testing.TB, tag, dir string, args ...string) (*program, *os.Process) {
	t.Helper()
	display, server, err := startDisplay()
	need(t, "Xvfb", err)
	t.Cleanup(func() {
		_ = server.Signal(syscall.SIGCONT)
		_ = server.Signal(syscall.SIGTERM)
		_, _ = server.Wait()
	})
	env := []string{"DISPLAY=" + display, "DRONE_SIM_PROBE=" + dir + "/probe.json", "PATH=" + os.Getenv("PATH")}
	p := launch(t, binary(t, tag), dir, env, args...)
	if tag == "probe" {
		p.await("the window", func() bool { return readReport(dir).Frames > 5 })
	}
	return p, server
}

func TestAFrozenOrLostDisplayStillEndsTheStreamProperly(t *testing.T) {
	t.Parallel()
	r := listen(t)
	p, server := onDisplay(t, "probe", t.TempDir(), "--dmx-to", r.address())
	_ = server.Signal(syscall.SIGSTOP)
	p.await("packets while the display is frozen", r.more(44))
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	checkEnded(p, r, 0)

	r = listen(t)
	p, server = onDisplay(t, "probe", t.TempDir(), "--dmx-to", r.address())
	_ = server.Signal(syscall.SIGTERM)
	checkEnded(p, r, 1)
}

func TestAScriptFliesHeadless(t *testing.T) {
	t.Parallel()
	r := listen(t)
	p := headless(t, "--dmx-to", r.address(), "--sticks", must(filepath.Abs("../../../testdata/circle.csv")))
	p.await("the scripted turn", func() bool { return r.pose().z > 5 && r.pose().pan < 170 && r.pose().x < -0.5 })
}

// The network of a namespace: one cable, whose far end can be pulled.
const (
	plugIn = "ip link add lights type veth peer name switch; ip addr add 10.9.0.1/24 dev lights; ip link set lights up; ip link set switch up"
	pull   = "ip link set switch down"
	mend   = "ip link set switch up"
)

func join(t testing.TB, group string) *receiver {
	return receive(t, must(net.ListenMulticastUDP("udp4", must(net.InterfaceByName("lights")), must(net.ResolveUDPAddr("udp4", group)))))
}

func TestMulticastIsAnnouncedAndHealsAfterAMissingNetworkAndAPulledCable(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	p := headless(t)
	p.awaitText("no network is connected")
	shell(t, plugIn+"; "+pull)
	r, discovery := join(t, "239.255.0.1:5568"), join(t, "239.255.250.214:5568")
	shell(t, mend)
	p.await("packets", r.more(5))
	p.await("discovery", func() bool { return len(discovery.all(func(p packet) bool { return len(p.data) == 122 })) > 0 })
	p.awaitText("is sending again")

	shell(t, pull)
	p.await("a second report", func() bool { return strings.Count(p.printed(), "cannot send") == 2 })
	shell(t, "ip addr flush dev lights; ip addr add 10.9.0.2/24 dev lights; "+mend)
	p.await("packets from the new address", func() bool { return r.last(1).from.Addr().String() == "10.9.0.2" })
	if from := r.last(1).from; from.Port() == 5568 || strings.Count(p.printed(), "cannot send") != 2 {
		t.Errorf("from %v; the program printed:\n%s", from, p.printed())
	}
}

func TestTheMonitorSharesItsPortsAndDecodesEveryProtocolWhileRivalsAreNamed(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn)
	r, monitor := join(t, "239.255.0.1:5568"), launch(t, binary(t, ""), t.TempDir(), nil, "monitor")
	looking := showWith(t, "[output.sacn]\nlook_for_sources = true")
	first := headless(t, looking, "--start", "1,2,3", "--psn", "--artnet-to", "10.9.0.255", "--dmx-interface", "lights")
	for _, text := range []string{
		`sACN universe 1  "drone-sim"`, "x 1.00m  z 3.00m  y 2.00m", "Art-Net universe 0", `"Drone 1"  position 1.000, 3.000, -2.000 m`,
	} {
		monitor.awaitText(text)
	}
	first.await("packets at another receiver", r.more(5))
	headless(t, "--dmx-name", "Console", "--dmx-priority", "120")
	first.awaitText(`"Console" at 10.9.0.1 also sends on universe 1, at priority 120`)
}

func TestAnArtPollIsAnswered(t *testing.T) {
	t.Parallel()
	if !inNamespace(t) {
		return
	}
	shell(t, plugIn)
	p := headless(t, showWith(t, "[output.artnet]\nanswer_polls = true"),
		"--no-dmx", "--artnet-to", "10.9.0.255", "--artnet-universe", "291", "--dmx-name", "Flyer")
	console := receive(t, must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(10, 9, 0, 1)})))
	var replies []packet
	p.await("a reply", func() bool {
		must(console.conn.WriteTo([]byte("Art-Net\x00\x00\x20\x00\x0e\x00\x00"), &net.UDPAddr{IP: net.IPv4(10, 9, 0, 255), Port: 6454}))
		replies = console.all(func(packet) bool { return true })
		return len(replies) > 0
	})
	if reply := replies[0].data; len(reply) != 239 || string(reply[8:14]) != "\x00\x21\x0a\x09\x00\x01" ||
		string(reply[18:20]) != "\x01\x02" || string(reply[26:32]) != "Flyer\x00" {
		t.Errorf("got %x", reply)
	}
}
