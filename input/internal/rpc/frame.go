package rpc

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	maxMessage = 4 << 20 // bytes
	maxNesting = 16
)

// layout is what follows a value's first byte.
type layout struct {
	lengthBytes int // that give a count
	bytes       int // besides those that are counted
	count       int // if the first byte holds it
	items       int // values for each of the count; 0 if it counts bytes
}

func layoutOf(code byte) (layout, error) {
	switch size := int(code & 0x0F); {
	case code < 0x80 || code >= 0xE0 || code == 0xC0 || code == 0xC2 || code == 0xC3:
		return layout{}, nil
	case code < 0x90:
		return layout{count: size, items: 2}, nil
	case code < 0xA0:
		return layout{count: size, items: 1}, nil
	case code < 0xC0:
		return layout{count: int(code & 0x1F)}, nil
	case 0xC4 <= code && code <= 0xC6:
		return layout{lengthBytes: 1 << (code - 0xC4)}, nil
	case code == 0xCA || code == 0xCB:
		return layout{bytes: 4 << (code - 0xCA)}, nil
	case 0xCC <= code && code <= 0xD3:
		return layout{bytes: 1 << (code & 3)}, nil
	case 0xD9 <= code && code <= 0xDB:
		return layout{lengthBytes: 1 << (code - 0xD9)}, nil
	case code >= 0xDC:
		return layout{lengthBytes: 2 << (code & 1), items: 1 + int(code-0xDC)/2}, nil
	}
	return layout{}, fmt.Errorf("the byte 0x%02x starts no value that a request may hold", code)
}

// readMessage returns the bytes of the next value. The library's decoder would believe any length and follow
// any nesting, so it is only given what has passed here.
func readMessage(from *bufio.Reader) (message []byte, err error) {
	message = make([]byte, 0, 128) // enough for most
	take := func(size int) []byte {
		if err == nil && size > maxMessage-len(message) {
			err = fmt.Errorf("a message is larger than the limit of %d MB", maxMessage>>20)
		}
		if err != nil {
			return nil
		}
		start := len(message)
		message = slices.Grow(message, size)[:start+size]
		_, err = io.ReadFull(from, message[start:])
		return message[start:]
	}
	for owed := append(make([]int, 0, maxNesting+1), 1); len(owed) > 0; {
		code := take(1)
		if err != nil {
			return nil, err
		}
		var l layout
		l, err = layoutOf(code[0])
		if len(message) == 1 && code[0] != 0x94 && code[0] != 0x93 {
			return nil, errors.New("this is not a msgpack-RPC request")
		}
		for _, b := range take(l.lengthBytes) {
			l.count = l.count<<8 | int(b)
		}
		owed[len(owed)-1]--
		if l.items == 0 {
			take(l.bytes + l.count)
		} else {
			owed = append(owed, l.items*l.count)
		}
		if len(owed) > maxNesting || l.items != 0 && l.count > maxMessage {
			return nil, errors.New("a message is nested too deeply, or is too long")
		}
		for len(owed) > 0 && owed[len(owed)-1] == 0 {
			owed = owed[:len(owed)-1]
		}
	}
	return message, err
}
