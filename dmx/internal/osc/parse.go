package osc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The limits of one packet.
const (
	MaxMessages  = 1024 // messages and bundles together
	MaxDepth     = 8    // bundles within bundles
	MaxArguments = 32   // in one message
	MaxText      = 1024 // bytes of an address or a string
)

var (
	errNotOSC    = errors.New("not OSC: it starts with neither / nor #bundle")
	errShort     = errors.New("the packet ends too soon")
	errTags      = errors.New("the type tags do not start with a comma")
	errLeftOver  = errors.New("the message has more data than its type tags name")
	errMessages  = fmt.Errorf("more than %d messages in one packet", MaxMessages)
	errDepth     = fmt.Errorf("bundles nested more than %d deep", MaxDepth)
	errArguments = fmt.Errorf("more than %d arguments", MaxArguments)
	errText      = fmt.Errorf("a text longer than %d bytes", MaxText)
)

// Parse returns the messages of a packet in their order, with bundles opened and their time tags dropped. A packet
// with any fault gives no message. The result does not refer to the packet's memory.
//
// A 64-bit integer is read as KindInt, as are True (1) and False (0). A double is KindFloat, and a symbol is KindText.
// Nil and Impulse carry no value, and are left out. Any other type is an error.
func Parse(packet []byte) ([]Message, error) {
	var p parser
	if err := p.element(packet, 0); err != nil {
		return nil, err
	}
	return p.messages, nil
}

type parser struct {
	messages []Message
	elements int
}

// element reads a message or a bundle that lies within depth bundles.
func (p *parser) element(data []byte, depth int) error {
	p.elements++
	switch {
	case p.elements > MaxMessages:
		return errMessages
	case bytes.HasPrefix(data, []byte(bundleMark)):
		return p.bundle(data, depth+1)
	case bytes.HasPrefix(data, []byte("/")):
		return p.message(data)
	}
	return errNotOSC
}

func (p *parser) bundle(data []byte, depth int) error {
	if depth > MaxDepth {
		return errDepth
	}
	r := reader{rest: data}
	r.take(len(bundleMark) + timeTagSize)
	for r.err == nil && len(r.rest) > 0 {
		size := int32(r.uint32())
		element := r.take(int(size))
		if r.err == nil {
			r.err = p.element(element, depth)
		}
	}
	return r.err
}

func (p *parser) message(data []byte) error {
	r := reader{rest: data}
	message := Message{Address: string(r.text())}
	if len(r.rest) > 0 { // old senders leave out the tags of a message with no arguments
		message.Arguments = r.arguments()
	}
	if len(bytes.TrimLeft(r.rest, "\x00")) > 0 { // some senders pad a packet with zeros
		r.fail(errLeftOver)
	}
	p.messages = append(p.messages, message)
	return r.err
}

// A reader takes values from the front of some bytes. After its first error it gives only zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.rest = nil
}

func (r *reader) take(size int) []byte {
	if size < 0 || size > len(r.rest) {
		r.fail(errShort)
		return nil
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) uint32() uint32 {
	data := r.take(word)
	if r.err != nil {
		return 0
	}
	return binary.BigEndian.Uint32(data)
}

func (r *reader) uint64() uint64 {
	high := uint64(r.uint32())
	return high<<32 | uint64(r.uint32())
}

func (r *reader) text() []byte {
	length := bytes.IndexByte(r.rest, 0)
	if length < 0 {
		r.fail(errShort)
	}
	if length > MaxText {
		r.fail(errText)
	}
	padded := r.take(length + word - length%word)
	if r.err != nil {
		return nil
	}
	return padded[:length]
}

func (r *reader) arguments() []Argument {
	tags, hasComma := bytes.CutPrefix(r.text(), []byte(","))
	if !hasComma {
		r.fail(errTags)
	}
	if len(tags) > MaxArguments {
		r.fail(errArguments)
	}
	var arguments []Argument
	for _, tag := range tags {
		if r.err != nil {
			break
		}
		if tag != 'N' && tag != 'I' {
			arguments = append(arguments, r.argument(tag))
		}
	}
	return arguments
}

func (r *reader) argument(tag byte) Argument {
	switch tag {
	case 'i':
		return Int(int32(r.uint32()))
	case 'h':
		return Argument{Kind: KindInt, Number: float64(int64(r.uint64()))}
	case 'T':
		return Int(1)
	case 'F':
		return Int(0)
	case 'f':
		return Float(float64(math.Float32frombits(r.uint32())))
	case 'd':
		return Float(math.Float64frombits(r.uint64()))
	case 's', 'S':
		return Text(string(r.text()))
	}
	r.fail(fmt.Errorf("an argument of type %q, which is neither a number nor a string", tag))
	return Argument{}
}
