package gltf

import (
	"cmp"
	"encoding/binary"
	"math"
)

// The types of an accessor's components.
const (
	Int8    = 5120
	Uint8   = 5121
	Int16   = 5122
	Uint16  = 5123
	Uint32  = 5125
	Float32 = 5126
)

// Accessor is a list of numbers or vectors in a view.
type Accessor struct {
	BufferView                       Optional
	ByteOffset, ComponentType, Count uint32
	Type                             string // SCALAR, VEC3 and so on
	Sparse                           *struct{}
}

// View is a part of a buffer.
type View struct {
	Buffer, ByteOffset, ByteStride uint32
	ByteLength                     Optional
}

// Each visits the elements of an accessor, whose size in bytes depends on its component type. They must lie within
// its view. A view that states no length runs to the end of its buffer.
func (d *Document) Each(a *Accessor, sizes map[uint32]int64, visit func([]byte)) error {
	view := Item(d.BufferViews, a.BufferView)
	if view == nil || int64(view.Buffer) >= int64(len(d.Data)) {
		return ErrDamaged
	}
	buffer := d.Data[view.Buffer]
	end := int64(len(buffer))
	if view.ByteLength.Given {
		end = min(end, int64(view.ByteOffset)+int64(view.ByteLength.Value))
	}
	size := sizes[a.ComponentType]
	for i := range int64(a.Count) {
		at := int64(view.ByteOffset) + int64(a.ByteOffset) + i*cmp.Or(int64(view.ByteStride), size)
		if size == 0 || at+size > end {
			return ErrDamaged
		}
		visit(buffer[at:][:size])
	}
	return nil
}

// Number reads the component that some bytes start with. A whole number is a share of the most that its type holds.
func (a *Accessor) Number(b []byte) float64 {
	switch a.ComponentType {
	case Int8:
		return max(-1, float64(int8(b[0]))/math.MaxInt8)
	case Uint8:
		return float64(b[0]) / math.MaxUint8
	case Int16:
		return max(-1, float64(int16(binary.LittleEndian.Uint16(b)))/math.MaxInt16)
	case Uint16:
		return float64(binary.LittleEndian.Uint16(b)) / math.MaxUint16
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
}
