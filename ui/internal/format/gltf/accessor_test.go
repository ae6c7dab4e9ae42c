package gltf

import (
	"errors"
	"testing"
)

func TestAnAccessorReadsNothingBeyondItsView(t *testing.T) {
	length := func(bytes uint32) Optional { return Optional{Value: bytes, Given: true} }
	for name, c := range map[string]struct {
		view          View
		offset, count uint32
		want          string
		err           error
	}{
		"filling it":                {View{ByteOffset: 2, ByteLength: length(4)}, 0, 2, "cdef", nil},
		"with one too many":         {View{ByteOffset: 2, ByteLength: length(4)}, 0, 3, "cdef", ErrDamaged},
		"pushed out by its offset":  {View{ByteOffset: 2, ByteLength: length(4)}, 1, 2, "de", ErrDamaged},
		"with no gap after the end": {View{ByteStride: 4, ByteLength: length(6)}, 0, 2, "abef", nil},
		"in a view of no length":    {View{ByteOffset: 4}, 0, 2, "efgh", nil},
		"in a file that is cut off": {View{ByteOffset: 4, ByteLength: length(8)}, 0, 3, "efgh", ErrDamaged},
	} {
		d := Document{BufferViews: []View{c.view}, Data: [][]byte{[]byte("abcdefgh")}}
		a := Accessor{BufferView: Optional{Given: true}, ByteOffset: c.offset, Count: c.count, ComponentType: Uint16}
		got := ""
		err := d.Each(&a, map[uint32]int64{Uint16: 2}, func(element []byte) { got += string(element) })
		if got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: read %q with error %v, want %q with %v", name, got, err, c.want, c.err)
		}
	}
}
