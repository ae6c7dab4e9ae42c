package rpc

import (
	"context"
	"net"
	"sync/atomic"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

func TestALaneWorksOnOneCallAtATimeAndHoldsUpNoOther(t *testing.T) {
	const clients = 8
	var working, overlaps atomic.Int32
	began, finish := make(chan struct{}, clients), make(chan struct{})
	methods := NewLane(1).Carry(Methods{"slow": func(context.Context) error {
		if working.Add(1) > 1 {
			overlaps.Add(1)
		}
		defer working.Add(-1)
		began <- struct{}{}
		<-finish
		return nil
	}})
	methods["quick"] = func(context.Context) error { return nil }
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	go Serve(t.Context(), listener, methods, func(string) {})

	var conns []net.Conn
	for range clients + 1 {
		conn := must(net.Dial("tcp", listener.Addr().String()))
		defer conn.Close()
		conns = append(conns, conn)
	}
	for _, conn := range conns[1:] {
		must(conn.Write(call(1, "slow")))
	}
	<-began
	for range 50 { // which also gives the others time to try
		must(conns[0].Write(call(1, "quick")))
		must(msgpack.NewDecoder(conns[0]).DecodeRaw())
	}
	close(finish)
	for _, conn := range conns[1:] {
		must(msgpack.NewDecoder(conn).DecodeRaw())
	}
	if overlaps.Load() > 0 {
		t.Errorf("%d calls began beside another", overlaps.Load())
	}
}
