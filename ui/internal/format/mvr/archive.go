package mvr

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// archive is a zip file whose entries are found by their base name, in any letter case.
type archive struct {
	entries map[string]*zip.File
	left    *int64 // bytes that may still be unpacked, from it and from those within it
}

func key(name string) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")))
}

func openArchive(content []byte, left *int64) (archive, error) {
	zipped, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if zipped == nil {
		return archive{}, err
	}
	a := archive{map[string]*zip.File{}, left}
	for _, entry := range zipped.File {
		a.entries[key(entry.Name)] = entry
	}
	return a, nil
}

// read returns the first of some entries that is there.
func (a archive) read(names ...string) ([]byte, error) {
	for _, name := range names {
		entry := a.entries[key(name)]
		if entry == nil {
			continue
		}
		*a.left -= int64(min(entry.UncompressedSize64, 2*fileLimit))
		if *a.left < 0 { // the library holds it to that size
			return nil, errTooLarge
		}
		from, err := entry.Open()
		var content []byte
		if err == nil {
			content, err = io.ReadAll(from)
		}
		if err != nil {
			return nil, errors.New("is damaged")
		}
		return content, nil
	}
	return nil, errors.New("is missing")
}

// element is a piece of XML. Nil stands for one that is missing, and has nothing.
type element struct {
	name     string
	attrs    []xml.Attr
	content  []byte
	children []*element
}

func (a archive) document(name string) (*element, error) {
	const elementCost = 200 // bytes of memory
	content, err := a.read(name)
	if errors.Is(err, errTooLarge) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for open := []*element{{}}; *a.left >= 0; {
		token, err := decoder.Token()
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", name, err)
		}
		switch top := open[len(open)-1]; t := token.(type) {
		case xml.StartElement:
			e := &element{name: t.Name.Local, attrs: t.Attr}
			top.children = append(top.children, e)
			open = append(open, e)
			*a.left = *a.left - elementCost
		case xml.CharData:
			top.content = append(top.content, bytes.TrimSpace(t)...)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) <= 1 {
				return top, nil
			}
		}
	}
	return nil, errTooLarge
}

// all returns the children with a name, or every one for an empty name.
func (e *element) all(name string) (found []*element) {
	for i := 0; e != nil && i < len(e.children); i++ {
		if name == "" || strings.EqualFold(e.children[i].name, name) {
			found = append(found, e.children[i])
		}
	}
	return found
}

// find follows a path of names down.
func (e *element) find(names ...string) *element {
	for _, name := range names {
		e = append(e.all(name), nil)[0]
	}
	return e
}

func (e *element) attr(name string) string {
	for i := 0; e != nil && i < len(e.attrs); i++ {
		if strings.EqualFold(e.attrs[i].Name.Local, name) {
			return strings.TrimSpace(e.attrs[i].Value)
		}
	}
	return ""
}

func (e *element) text() string {
	if e == nil {
		return ""
	}
	return string(e.content)
}
