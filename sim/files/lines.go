package files

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Open opens a file that is too large to hold in memory, and refuses one of more than limit bytes.
func Open(path string, limit int64) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > limit {
		return nil, tooLarge(path, limit)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Explain(path, err)
	}
	return &limitedFile{ReadCloser: file, limit: limit}, nil
}

// limitedFile holds a pipe to the limit too, which has no size.
type limitedFile struct {
	io.ReadCloser
	limit, read int64
}

func (f *limitedFile) Read(to []byte) (int, error) {
	count, err := f.ReadCloser.Read(to)
	if f.read += int64(count); f.read > f.limit {
		return 0, errors.New(tooLarge("", f.limit).Problem)
	}
	return count, err
}

// Lines scans lines of up to longest bytes, in the encodings and with the line ends that [DecodeText]
// accepts. It passes on bytes that are not UTF-8.
func Lines(from io.Reader, longest int) *bufio.Scanner {
	const bufferSize = 64 << 10
	decoded := transform.NewReader(bufio.NewReaderSize(from, bufferSize), unicode.BOMOverride(transform.Nop))
	lines := bufio.NewScanner(decoded)
	lines.Buffer(nil, longest)
	lines.Split(scanLine)
	return lines
}

func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	line, _, found := bytes.Cut(data, []byte("\n"))
	line, rest, foundReturn := bytes.Cut(line, []byte("\r"))
	switch {
	case found && foundReturn && len(rest) == 0:
		return len(line) + 2, line, nil
	case found || len(rest) > 0:
		return len(line) + 1, line, nil
	case atEOF && len(data) > 0:
		return len(data), line, nil
	}
	return 0, nil, nil
}
