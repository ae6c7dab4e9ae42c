package link

import (
	"net"
	"net/netip"
	"testing"
	"time"
)

func TestReadingTheAdaptersNeitherAsksTheSystemAgainNorWaitsForIt(t *testing.T) {
	asked := make(chan struct{})
	answers := make(chan []Interface)
	list := adapterList{ask: func() []Interface {
		asked <- struct{}{}
		return <-answers
	}}
	go func() {
		<-asked
		answers <- []Interface{{Name: "old"}}
	}()
	list.get()

	<-asked // by the list itself, which now waits for a slow system
	for range 100 {
		if name := list.get()[0].Name; name != "old" {
			t.Fatalf("got %s", name)
		}
	}
	answers <- []Interface{{Name: "new"}}
	for list.get()[0].Name != "new" {
		time.Sleep(time.Millisecond)
	}
}

// The receiver is never read, so its queue fills. That must neither block the sender nor fail a send.
func TestEverySendToAReceiverThatNeverReadsReturnsAndLeaves(t *testing.T) {
	receiver, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer receiver.Close()
	l := Open(Spec{Target: Target{Host: "127.0.0.1", Port: uint16(receiver.LocalAddr().(*net.UDPAddr).Port)}})
	defer l.Close()
	<-l.Tried()
	packet := make([]byte, 638)
	for i := range 20000 {
		if !l.Send(packet, netip.AddrPort{}) {
			_, fault := l.Health()
			t.Fatalf("packet %d: %v", i, fault)
		}
	}
}

func TestAPortThatAConsoleMayShareIsNeverTakenForOurOwn(t *testing.T) {
	open := func() (*net.UDPConn, uint16) {
		conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			t.Fatal(err)
		}
		return conn, uint16(conn.LocalAddr().(*net.UDPAddr).Port)
	}
	receiver, to := open()
	defer receiver.Close()
	_ = receiver.SetReadDeadline(time.Now().Add(time.Minute))
	spare, shared := open()
	_ = spare.Close()
	for _, fromPort := range []uint16{shared, 0} {
		l := Open(Spec{Target: Target{Host: "127.0.0.1", Port: to}, FromPort: fromPort})
		<-l.Tried()
		l.Send([]byte("hello"), netip.AddrPort{})
		_, from, err := receiver.ReadFromUDPAddrPort(make([]byte, 8))
		if err != nil || IsOwn(from) != (fromPort == 0) {
			t.Errorf("with port %d asked for, %s is our own: %v (%v)", fromPort, from, IsOwn(from), err)
		}
		l.Close()
	}
}
