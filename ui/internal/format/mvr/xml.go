package mvr

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longestText is how many bytes of a text or an attribute are kept. Only a program's own data is longer.
const longestText = 1024

// element is a piece of XML. Nil stands for one that is missing, and has nothing.
type element struct {
	name     string
	attrs    []xml.Attr
	content  []byte
	children []*element
}

// document reads an XML file, and returns its root.
func (a archive) document(name string) (*element, error) {
	root, err := a.readXML(name)
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	return root, nil
}

// readXML unpacks the file twice and never holds it, so that refusing it takes no memory.
func (a archive) readXML(name string) (*element, error) {
	entry := a.entry(name)
	if err := a.admit(entry, documentLimit, "an XML file"); err != nil {
		return nil, err
	}
	a.xml += sizeOf(entry)
	if err := a.checkBytes(a.xml, xmlLimit, "for all XML files"); err != nil {
		return nil, err
	}
	from, err := entry.Open()
	if err == nil {
		_, err = io.Copy(&survey{budget: a.budget}, from)
	}
	if err == nil {
		from, err = entry.Open()
	}
	if err != nil {
		return nil, cmp.Or(a.err, errDamaged)
	}
	return parseXML(transform.NewReader(from, unicode.BOMOverride(unicode.UTF8.NewDecoder())), a.budget)
}

// survey counts the marks of tags and attributes in what is written to it, which is far quicker than parsing.
type survey struct {
	*budget
	tags, attributes int64
}

func (s *survey) Write(text []byte) (int, error) {
	s.tags += int64(bytes.Count(text, []byte("<")))
	s.attributes += int64(bytes.Count(text, []byte("=")))
	_ = s.check(s.tags, maxTags, "tags")
	return len(text), s.check(s.attributes, maxAttributes, "attributes")
}

func parseXML(text io.Reader, b *budget) (*element, error) {
	source := &tagReader{Reader: bufio.NewReader(text), budget: b}
	decoder := xml.NewDecoder(source)
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	open := []*element{{}}
	var attributes int64 // the survey has missed those with no value
	for b.err == nil {
		source.beginToken()
		token, err := decoder.Token()
		if err != nil {
			return nil, cmp.Or(b.err, fmt.Errorf("cannot be read: %w", err))
		}
		top := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			e := &element{name: t.Name.Local, attrs: t.Attr}
			top.children = append(top.children, e)
			attributes += int64(len(t.Attr))
			_ = b.check(attributes, maxAttributes, "attributes")
			_ = b.check(int64(len(open)), maxXMLDepth, "levels of nesting")
			open = append(open, e)
		case xml.CharData:
			text := bytes.TrimSpace(t)
			top.content = append(top.content, text[:min(len(text), longestText-len(top.content))]...)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) <= 1 {
				return top, nil
			}
		}
	}
	return nil, b.err
}

// tagReader fails within a tag that is too long, since the decoder gathers all its attributes before it returns.
type tagReader struct {
	*bufio.Reader
	budget *budget
	last   byte
	count  int64 // bytes of this token
	inTag  bool
}

func (r *tagReader) beginToken() {
	r.inTag = false
	r.count = 0
	if r.last == '<' { // the decoder has read it to find the end of a text
		r.count = 1
	}
}

func (r *tagReader) ReadByte() (byte, error) {
	next, err := r.Reader.ReadByte()
	r.count++
	if r.count == 2 {
		r.inTag = r.last == '<' && next != '!'
	}
	r.last = next
	if r.inTag && r.count > tagLimit {
		return 0, r.budget.check(r.count, tagLimit, "bytes in one tag")
	}
	return next, err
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
			value := e.attrs[i].Value
			return strings.TrimSpace(value[:min(len(value), longestText)])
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

// size is what it costs to look through an element, in steps.
func (e *element) size() int {
	const attributesInStep = 16
	if e == nil {
		return 0
	}
	return 1 + len(e.children) + len(e.attrs)/attributesInStep
}
