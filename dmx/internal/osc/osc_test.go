package osc_test

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"drone-sim/dmx/internal/osc"
)

const (
	written = "/a/b\x00\x00\x00\x00,ifs\x00\x00\x00\x00\xff\xff\xff\xfe\x3f\xc0\x00\x00wide\x00\x00\x00\x00"
	stop    = "/stop\x00\x00\x00,\x00\x00\x00"
)

// bundle wraps elements in a bundle whose time tag is far in the future.
func bundle(elements ...string) string {
	packet := []byte("#bundle\x00\xff\x00\x00\x00\x00\x00\x00\x00")
	for _, element := range elements {
		packet = binary.BigEndian.AppendUint32(packet, uint32(len(element)))
		packet = append(packet, element...)
	}
	return string(packet)
}

func nested(depth int) string {
	packet := stop
	for range depth {
		packet = bundle(packet)
	}
	return packet
}

func TestAMessageIsWrittenBigEndianAndPadded(t *testing.T) {
	got := osc.AppendMessage(nil, "/a/b", osc.Int(-2), osc.Float(1.5), osc.Text("wide\x00r"))
	if string(got) != written {
		t.Errorf("got %q, want %q", got, written)
	}
}

func TestABundleGivesTheSizeOfEachMessage(t *testing.T) {
	got := osc.AppendElement(osc.AppendBundle(nil), "/stop")
	if want := "#bundle\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x0c" + stop; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWritingAllocatesNothing(t *testing.T) {
	packet := make([]byte, 0, 256)
	allocations := testing.AllocsPerRun(10, func() {
		osc.AppendElement(osc.AppendBundle(packet), "/a", osc.Int(1), osc.Float(2), osc.Text("three"))
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestEveryNumberAndStringOfOSCIsRead(t *testing.T) {
	for packet, want := range map[string][]osc.Argument{
		written:                             {osc.Int(-2), osc.Float(1.5), osc.Text("wide")},
		"/a\x00\x00":                        nil,
		"/a\x00\x00,NI\x00\x00\x00\x00\x00": nil,
		"/a\x00\x00,TFS\x00\x00\x00\x00é\x00\x00":              {osc.Int(1), osc.Int(0), osc.Text("é")},
		"/a\x00\x00,h\x00\x00\xff\xff\xff\xff\xff\xff\xff\xfd": {osc.Int(-3)},
		"/a\x00\x00,d\x00\x00\x3f\xb9\x99\x99\x99\x99\x99\x9a": {osc.Float(0.1)},
	} {
		got, err := osc.Parse([]byte(packet))
		if err != nil || len(got) != 1 || !reflect.DeepEqual(got[0].Arguments, want) {
			t.Errorf("%q gave %v, %v; want %v", packet, got, err, want)
		}
	}
}

func TestNestedBundlesGiveTheirMessagesInOrder(t *testing.T) {
	messages, err := osc.Parse([]byte(bundle(written, nested(osc.MaxDepth-1), bundle(), written)))
	var addresses []string
	for _, message := range messages {
		addresses = append(addresses, message.Address)
	}
	if got := strings.Join(addresses, " "); err != nil || got != "/a/b /stop /a/b" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFaultyPacketGivesItsCauseAndNoMessage(t *testing.T) {
	crowd := bundle(strings.SplitAfter(strings.Repeat("/a\x00\x00", osc.MaxMessages), "\x00\x00")[:osc.MaxMessages]...)
	for _, c := range []struct{ packet, cause string }{
		{"", "not OSC"},
		{bundle(stop, "junk"), "not OSC"},
		{"/stop", "too soon"},
		{"#bundle\x00", "too soon"},
		{written[:len(written)-1], "too soon"},
		{bundle(stop) + "\xff\xff\xff\xfc", "too soon"},
		{"/a\x00\x00i\x00\x00\x00", "comma"},
		{"/a\x00\x00,b\x00\x00\x00\x00\x00\x00", "type 'b'"},
		{stop + "more", "more data"},
		{nested(osc.MaxDepth + 1), "nested"},
		{crowd, "messages in one packet"},
		{"/a\x00\x00," + strings.Repeat("T", osc.MaxArguments+2) + "\x00", "arguments"},
		{string(osc.AppendMessage(nil, "/"+strings.Repeat("a", osc.MaxText))), "longer"},
	} {
		messages, err := osc.Parse([]byte(c.packet))
		if messages != nil || err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.40q gave %d messages and %v; want %q", c.packet, len(messages), err, c.cause)
		}
	}
}

// Whatever is read can be written, and what was written reads back the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{written, stop, nested(3), "/a\x00\x00,hdTNS\x00\x001234567812345678a\x00\x00\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		messages, _ := osc.Parse(packet)
		for _, message := range messages {
			first := osc.AppendMessage(nil, message.Address, message.Arguments...)
			again, err := osc.Parse(first)
			if err != nil || len(again) != 1 {
				t.Fatalf("%q gave %v, %v", first, again, err)
			}
			if second := osc.AppendMessage(nil, again[0].Address, again[0].Arguments...); !bytes.Equal(first, second) {
				t.Fatalf("%q became %q", first, second)
			}
		}
	})
}
