package rpc

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type point struct{ X, Y *float64 }

var methods = Methods{
	"double": func(_ context.Context, n int) (int, error) { return 2 * n, nil },
	"large":  func(context.Context) ([]byte, error) { return make([]byte, 1<<20), nil },
	"path":   func(_ context.Context, points []point, _ Extra) (int, error) { return len(points), nil },
	"wait": func(ctx context.Context) (Later, error) {
		return func() (any, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}, nil
	},
}

// serve returns a function that connects.
func serve(t *testing.T) func() net.Conn {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	var serving sync.WaitGroup
	serving.Go(func() { Serve(t.Context(), listener, methods, func(string) {}) })
	t.Cleanup(serving.Wait)
	return func() net.Conn {
		conn := must(net.Dial("tcp", listener.Addr().String()))
		t.Cleanup(func() { _ = conn.Close() })
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		return conn
	}
}

func call(id int, method string, args ...any) []byte {
	return must(msgpack.Marshal([]any{0, id, method, append([]any{}, args...)}))
}

func expect(t *testing.T, conn net.Conn, id, result byte) {
	t.Helper()
	got := make([]byte, 5)
	if _, err := io.ReadFull(conn, got); err != nil || !slices.Equal(got, []byte{0x94, 1, id, 0xC0, result}) {
		t.Fatalf("the reply is %x, %v", got, err)
	}
}

func TestRequestsMayBeSplitOrJoinedAndRepliesOvertake(t *testing.T) {
	conn := serve(t)()
	requests := slices.Concat(call(1, "wait"), call(2, "double", 4), call(3, "double", 5))
	for _, size := range []int{1, 7, len(requests)} {
		for piece := range slices.Chunk(requests, size) {
			must(conn.Write(piece))
		}
		expect(t, conn, 2, 8)
		expect(t, conn, 3, 10)
	}
}

func TestJunkEndsOnlyItsSendersConnection(t *testing.T) {
	connect := serve(t)
	good := connect()
	for _, junk := range []string{
		"GET / HTTP/1.1\r\n\r\n", "\x94\x00\x01\xdb\xff\xff\xff\xff", "\x94\x00\x01\xa1a\xdd\xff\xff\xff\xff",
		"\x94" + strings.Repeat("\x91", 99), "\x94\x07\x01\xa1a\x90",
	} {
		bad := connect()
		must(bad.Write([]byte(junk)))
		if _, err := bad.Read(make([]byte, 1)); err == nil || strings.Contains(err.Error(), "timeout") {
			t.Errorf("after %q the connection gave %v", junk, err)
		}
		must(good.Write(call(1, "double", 3)))
		expect(t, good, 1, 6)
	}
}

func TestAClientThatNeverReadsHoldsUpNobodyElse(t *testing.T) {
	connect := serve(t)
	slow, good := connect(), connect()
	must(slow.Write(bytes.Repeat(call(1, "large"), 200)))
	for range 200 {
		must(good.Write(call(1, "double", 3)))
		expect(t, good, 1, 6)
	}
}

func FuzzRequest(f *testing.F) {
	f.Add(call(1, "double", 3))
	f.Add(call(70000, "path", []point{{new(1.5), nil}}, "text"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if message, err := readMessage(bufio.NewReader(bytes.NewReader(data))); err == nil {
			if whole, err := msgpack.NewDecoder(bytes.NewReader(data)).DecodeRaw(); err != nil || !bytes.Equal(whole, message) {
				t.Fatalf("framed %x, and the library %x: %v", message, whole, err)
			}
		}
		if r, err := readRequest(bufio.NewReader(bytes.NewReader(data))); err == nil {
			_, _ = invoke(t.Context(), methods[r.method], r.method, r.args) // it must not panic
		}
	})
}
