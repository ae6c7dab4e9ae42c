package gltf

import (
	"bytes"
	"encoding/binary"
	"io"
)

// Magic is how a GLB file starts.
const Magic = "glTF"

const (
	headerSize      = 12 // bytes
	chunkHeaderSize = 8  // bytes
)

// Unpack returns the JSON and the buffer of a GLB file, or as much of them as is there.
func Unpack(content []byte) (document, buffer []byte) {
	var chunks [2][]byte
	rest := content[min(headerSize, len(content)):]
	for i := 0; i < len(chunks) && len(rest) >= chunkHeaderSize; i++ {
		size := min(binary.LittleEndian.Uint32(rest), uint32(len(rest)-chunkHeaderSize))
		chunks[i] = rest[chunkHeaderSize:][:size]
		rest = rest[chunkHeaderSize+size:]
	}
	return chunks[0], chunks[1]
}

// Pack writes a GLB file. Its buffer is given in parts, each a multiple of four bytes long.
func Pack(to io.Writer, document []byte, buffer [][]byte) error {
	const version = 2
	padding := bytes.Repeat([]byte(" "), -len(document)&3)
	documentSize := len(document) + len(padding)
	bufferSize := 0
	for _, part := range buffer {
		bufferSize += len(part)
	}
	header := binary.LittleEndian.AppendUint32([]byte(Magic), version)
	header = binary.LittleEndian.AppendUint32(header, uint32(headerSize+2*chunkHeaderSize+documentSize+bufferSize))
	start := [][]byte{header, chunkHeader(documentSize, "JSON"), document, padding, chunkHeader(bufferSize, "BIN\x00")}
	for _, part := range append(start, buffer...) {
		if _, err := to.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func chunkHeader(size int, kind string) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(size)), kind...)
}
