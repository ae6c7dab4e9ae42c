package mvr

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"strings"
)

var (
	errMissing = errors.New("is missing")
	errDamaged = errors.New("is damaged")
)

// archive is a zip file whose entries are found by their base name, in any letter case.
type archive struct {
	*budget
	entries map[string]*zip.File
}

func key(name string) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")))
}

func openArchive(content []byte, b *budget) (archive, error) {
	const entryMark = "PK\x01\x02"
	if err := b.check(int64(bytes.Count(content, []byte(entryMark))), maxEntries, "files in an archive"); err != nil {
		return archive{}, err
	}
	zipped, _ := zip.NewReader(bytes.NewReader(content), int64(len(content))) // an unsafe path does no harm here
	if zipped == nil {
		return archive{}, errors.New("is not a zip archive, as MVR and GDTF files are")
	}
	a := archive{b, map[string]*zip.File{}}
	var total int64
	for _, entry := range zipped.File {
		a.entries[key(entry.Name)] = entry
		total += sizeOf(entry)
	}
	return a, b.checkBytes(total, b.unpackLimit, "unpacked")
}

// sizeOf returns the bytes of an entry once it is unpacked, or 0 for nil. The library holds it to that size.
func sizeOf(entry *zip.File) int64 {
	if entry == nil {
		return 0
	}
	return int64(min(entry.UncompressedSize64, 2*fileLimit))
}

// entry returns the first of some entries that is there, or nil.
func (a archive) entry(names ...string) *zip.File {
	for _, name := range names {
		if entry := a.entries[key(name)]; entry != nil {
			return entry
		}
	}
	return nil
}

// admit counts an entry, which may be nil, as unpacked. The limit is in bytes, for files of its kind.
func (a archive) admit(entry *zip.File, limit int64, kind string) error {
	if entry == nil {
		return errMissing
	}
	a.unpacked += sizeOf(entry)
	_ = a.checkBytes(sizeOf(entry), limit, "for "+kind)
	return a.checkBytes(a.unpacked, a.unpackLimit, "unpacked")
}

// unpack returns the content of an entry that [archive.admit] accepts.
func (a archive) unpack(entry *zip.File, limit int64, kind string) ([]byte, error) {
	if err := a.admit(entry, limit, kind); err != nil {
		return nil, err
	}
	return contentOf(entry)
}

func contentOf(entry *zip.File) ([]byte, error) {
	from, err := entry.Open()
	if err != nil {
		return nil, errDamaged
	}
	content := make([]byte, sizeOf(entry))
	if _, err := io.ReadFull(from, content); err != nil {
		return nil, errDamaged
	}
	if _, err := io.Copy(io.Discard, from); err != nil { // the checksum is compared at the end
		return nil, errDamaged
	}
	return content, nil
}
