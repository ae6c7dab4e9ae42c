// Package osc writes and reads Open Sound Control 1.0 packets. Writing allocates nothing, and reading is bounded.
package osc

import (
	"encoding/binary"
	"math"
	"strings"
)

// Kind is the type of an argument. Its value is OSC's tag for that type.
type Kind byte

// The kinds of argument. Parse reads OSC's other numbers and strings as the nearest of these.
const (
	KindInt   Kind = 'i'
	KindFloat Kind = 'f'
	KindText  Kind = 's'
)

// An Argument is a number or a text.
type Argument struct {
	Kind   Kind
	Number float64 // from Parse it may be NaN or infinite
	Text   string
}

// Int is an argument that is sent as a 32-bit integer.
func Int(value int32) Argument { return Argument{Kind: KindInt, Number: float64(value)} }

// Float is an argument that is sent as a 32-bit float.
func Float(value float64) Argument { return Argument{Kind: KindFloat, Number: value} }

// Text is an argument that is sent as a string. OSC cannot carry a zero byte, so the text ends at the first one.
func Text(value string) Argument { return Argument{Kind: KindText, Text: value} }

// A Message is an address, such as /drone-sim/seek, and its arguments.
type Message struct {
	Address   string
	Arguments []Argument
}

const (
	bundleMark  = "#bundle\x00"
	timeTagSize = 8 // bytes
	immediately = 1 // the time tag that means "now"
	word        = 4 // bytes; every part of a packet is a whole number of words
)

// AppendMessage appends one message to packet. It allocates nothing if packet has room.
func AppendMessage(packet []byte, address string, arguments ...Argument) []byte {
	packet = appendText(packet, address)
	packet = append(packet, ',')
	for _, argument := range arguments {
		packet = append(packet, byte(argument.Kind))
	}
	packet = appendEnd(packet, 1+len(arguments))
	for _, argument := range arguments {
		switch argument.Kind {
		case KindInt:
			packet = binary.BigEndian.AppendUint32(packet, uint32(int32(argument.Number)))
		case KindFloat:
			packet = binary.BigEndian.AppendUint32(packet, math.Float32bits(float32(argument.Number)))
		case KindText:
			packet = appendText(packet, argument.Text)
		}
	}
	return packet
}

// AppendBundle starts a bundle that is to be obeyed at once. AppendElement adds its messages.
func AppendBundle(packet []byte) []byte {
	packet = append(packet, bundleMark...)
	return binary.BigEndian.AppendUint64(packet, immediately)
}

// AppendElement appends one message to a bundle.
func AppendElement(bundle []byte, address string, arguments ...Argument) []byte {
	start := len(bundle)
	bundle = binary.BigEndian.AppendUint32(bundle, 0)
	bundle = AppendMessage(bundle, address, arguments...)
	binary.BigEndian.PutUint32(bundle[start:], uint32(len(bundle)-start-word))
	return bundle
}

func appendText(packet []byte, text string) []byte {
	text, _, _ = strings.Cut(text, "\x00")
	return appendEnd(append(packet, text...), len(text))
}

// appendEnd ends a string of that length with one to four zeros, which fill its last word.
func appendEnd(packet []byte, length int) []byte {
	var zeros [word]byte
	return append(packet, zeros[length%word:]...)
}
