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
				(&client{conn: conn, methods: methods, log: log}).serve(ctx)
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
	log      func(string)
	answered bool // since the last read

	writing sync.Mutex // guards the message
	message bytes.Buffer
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
	ctx, cancel := context.WithCancel(ctx)
	var calls sync.WaitGroup
	defer calls.Wait()
	defer cancel()
	context.AfterFunc(ctx, func() { _ = c.conn.Close() })
	waiting := make(chan struct{}, maxWaiting)
	for from := bufio.NewReader(c); ; {
		r, err := readRequest(from)
		if _, lost := errors.AsType[*net.OpError](err); lost || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return
		}
		if err != nil || len(waiting) == maxWaiting {
			c.log(fmt.Sprintf("Dropped the client at %s: %v", c.conn.RemoteAddr(), cmp.Or(err, errors.New("too many calls are waiting"))))
			return
		}
		result, err := c.methods.call(ctx, r.method, r.args)
		if later, ok := result.(Later); ok {
			waiting <- struct{}{}
			calls.Go(func() {
				result, err := later()
				c.reply(r, result, err)
				<-waiting
			})
		} else {
			c.reply(r, result, err)
			c.answered = r.id != nil
		}
	}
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

func (c *client) reply(r request, result any, err error) {
	var problem *string
	if err != nil && !errors.Is(err, context.Canceled) {
		c.log(err.Error())
	}
	if r.id == nil {
		return
	}
	if err != nil {
		problem, result = new(err.Error()), nil
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	c.message.Reset()
	encoder := msgpack.GetEncoder()
	defer msgpack.PutEncoder(encoder)
	encoder.Reset(&c.message)
	encoder.UseCompactInts(true)
	_ = encoder.Encode([]any{1, *r.id, problem, result}) // results are plain data, and a Buffer cannot fail
	_ = c.conn.SetWriteDeadline(time.Now().Add(patience))
	if _, err := c.conn.Write(c.message.Bytes()); err != nil {
		_ = c.conn.Close()
	}
}
