// Package rpc serves msgpack-RPC. A client that is slow, or sends junk, holds up only itself.
package rpc

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/vmihailenco/msgpack/v5"
)

const (
	maxClients = 256
	maxWaiting = 20000 // calls of one client that have not been answered
	patience   = 30 * time.Second
)

// Serve answers clients until the context ends. It logs what fails, since a client's join hides errors.
func Serve(ctx context.Context, listener net.Listener, methods Methods, log func(string)) {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	var clients sync.WaitGroup
	defer clients.Wait()
	seats := make(chan struct{}, maxClients)
	usual := NewLane(1) // quick calls take one lock anyway
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if err != nil { // perhaps out of files, for now
			select {
			case <-ctx.Done():
			case <-time.After(50 * time.Millisecond):
			}
			continue
		}
		select {
		case seats <- struct{}{}:
			clients.Go(func() {
				(&client{conn: conn, methods: methods, usual: usual, log: log}).serve(ctx)
				<-seats
			})
		default:
			_ = conn.Close()
		}
	}
}

type client struct {
	conn     net.Conn
	methods  Methods
	usual    Lane
	log      func(string)
	answered bool // since the last read

	writing sync.Mutex // keeps replies whole
}

// Read first acknowledges what no reply has. The stock clients would otherwise hold back their next call for 40 ms.
func (c *client) Read(b []byte) (int, error) {
	if !c.answered {
		acknowledge(c.conn)
	}
	c.answered = false
	return c.conn.Read(b)
}

func (c *client) serve(ctx context.Context) {
	ctx, cancel := context.WithCancel(withCaller(ctx, c.conn.RemoteAddr(), c.conn.LocalAddr()))
	var calls sync.WaitGroup
	defer calls.Wait()
	defer cancel()
	context.AfterFunc(ctx, func() { _ = c.conn.Close() })
	waiting := make(chan struct{}, maxWaiting)
	for from := bufio.NewReader(c); ; {
		r, err := readRequest(from)
		_, lost := errors.AsType[*net.OpError](err)
		if lost || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return
		}
		if err != nil || len(waiting) == maxWaiting {
			reason := cmp.Or(err, errors.New("too many calls are waiting"))
			c.log(fmt.Sprintf("Dropped the client at %s: %v", c.conn.RemoteAddr(), reason))
			return
		}
		later, reply := c.work(ctx, r)
		if later != nil {
			waiting <- struct{}{}
			calls.Go(func() {
				result, err := later()
				c.send(c.encode(r, result, err))
				<-waiting
			})
		} else {
			c.send(reply)
			c.answered = r.id != nil
		}
	}
}

// work does all of a call that needs a core, in the call's lane. It returns the reply, or what will give it later.
func (c *client) work(ctx context.Context, r request) (Later, *bytes.Buffer) {
	method, lane := c.methods.find(r.method, c.usual)
	if !lane.enter(ctx) {
		return nil, nil
	}
	defer lane.leave()
	result, err := invoke(ctx, method, r.method, r.args)
	if later, ok := result.(Later); ok {
		return later, nil
	}
	return nil, c.encode(r, result, err)
}

type request struct {
	id     *uint32 // nil for a notification
	method string
	args   []msgpack.RawMessage
}

func readRequest(from *bufio.Reader) (r request, err error) {
	const call, notification = 0, 2
	message, err := readMessage(from)
	if err != nil {
		return r, err
	}
	var kind int
	fields := []any{&kind, &r.id, &r.method, &r.args}
	if message[0] == 0x93 {
		fields = slices.Delete(fields, 1, 2)
	}
	d := msgpack.GetDecoder()
	defer msgpack.PutDecoder(d)
	d.Reset(bytes.NewReader(message[1:]))
	if d.DecodeMulti(fields...) != nil || kind != call && kind != notification {
		return r, errors.New("this is not a msgpack-RPC request")
	}
	return r, nil
}

// replies are reused, since collecting an image's for each call would disturb the stream's pacing.
var replies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// encode returns the reply to a request, or nil if it wants none.
func (c *client) encode(r request, result any, err error) *bytes.Buffer {
	if err != nil && !errors.Is(err, context.Canceled) {
		c.log(err.Error())
	}
	if r.id == nil {
		return nil
	}
	var problem *string
	if err != nil {
		problem = new(err.Error())
		result = nil
	}
	reply, _ := replies.Get().(*bytes.Buffer)
	reply.Reset()
	encoder := msgpack.GetEncoder()
	defer msgpack.PutEncoder(encoder)
	encoder.Reset(reply)
	encoder.UseCompactInts(true)
	_ = encoder.Encode([]any{1, *r.id, problem, result}) // results are plain data, and a Buffer cannot fail
	return reply
}

// send writes a reply, unless it is nil. It holds no lane, since the client may be slow to read.
func (c *client) send(reply *bytes.Buffer) {
	if reply == nil {
		return
	}
	defer replies.Put(reply)
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.conn.SetWriteDeadline(time.Now().Add(patience))
	if _, err := c.conn.Write(reply.Bytes()); err != nil {
		_ = c.conn.Close()
	}
}
