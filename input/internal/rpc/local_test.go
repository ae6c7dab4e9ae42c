package rpc

import (
	"net"
	"testing"
)

func TestOnlyACallerOnThisMachineIsLocal(t *testing.T) {
	ours := &net.TCPAddr{IP: net.ParseIP("192.0.2.1")}
	for from, want := range map[string]bool{"127.0.0.1": true, "::1": true, "192.0.2.1": true, "192.0.2.2": false} {
		if got := Local(withCaller(t.Context(), &net.TCPAddr{IP: net.ParseIP(from)}, ours)); got != want {
			t.Errorf("for %s it is %v", from, got)
		}
	}
	if Local(t.Context()) {
		t.Error("a caller that is not known is local")
	}
}
