package files

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"drone-sim/sim/setting"
)

// TOMLLimit is the size in bytes past which a TOML file is refused. A show with 500 heads is a
// quarter of it.
const TOMLLimit = 1 << 20

// EncodeTOML returns the text of a file: a title comment, the format version, then the value.
func EncodeTOML[T any](title string, version int, value T) ([]byte, error) {
	body, err := toml.Marshal(value)
	if err != nil {
		return nil, err
	}
	return append(fmt.Appendf(nil, "# %s\nversion = %d\n\n", title, version), body...), nil
}

// DecodeTOML is [ParseTOML] and then [Document.Decode].
func DecodeTOML[T any](t Text, newest int, into *T) error { return ParseTOML(t).Decode(newest, into) }

// Document is a TOML text that has been parsed, so that each question about it is cheap.
type Document struct {
	text Text
	root *tomlTable
	err  error
}

// ParseTOML parses a text as far as its first fault, which [Document.Decode] returns.
func ParseTOML(t Text) Document {
	d := Document{text: t, root: &tomlTable{}}
	d.err = t.checkCounts()
	if d.err == nil {
		d.err = d.parse()
	}
	return d
}

func (d Document) parse() error {
	builder := treeBuilder{root: d.root, current: d.root}
	var parser unstable.Parser
	parser.Reset(slices.Clip([]byte(d.text.Content))) // the library finds an offset by the capacity
	for parser.NextExpression() {
		if err := builder.expression(parser.Expression()); err != nil {
			return d.text.Errorf(d.text.lineAt(builder.offset), "%v", err)
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return d.text.syntaxError(bad.Message, int(parser.Range(bad.Highlight).Offset))
	}
	return parser.Error()
}

// syntaxError gives the library's message with its line.
func (t Text) syntaxError(problem string, offset int) error {
	culprit, size := utf8.DecodeRuneInString(t.Content[offset:])
	if size > 1 { // the library names only its first byte
		problem = strings.Replace(problem, fmt.Sprintf("%#U", t.Content[offset]), fmt.Sprintf("%#U", culprit), 1)
	}
	if strings.Contains(problem, "escape") {
		problem += "; put a Windows path in single quotes"
	}
	return t.Errorf(t.lineAt(offset), "%s", problem)
}

// Decode reads the document over the defaults in into, which must point to a struct. It refuses a format
// version above newest, an unknown key and a value of the wrong kind, each with its line. A file
// with no version is taken to be version 1. Keys may be in any letter case, and so may the values of
// named string types, which are choices from a list.
func (d Document) Decode(newest int, into any) error {
	if d.err != nil {
		return d.err
	}
	if strings.TrimSpace(d.text.Content) == "" { // as a failed copy leaves it; taking the defaults would hide that
		return d.text.Errorf(0, "is empty")
	}
	settings, versions := d.root.without("version")
	for _, value := range versions {
		version, _ := value.(int64)
		if version < 1 {
			return d.locate(setting.Errorf("version", "must be a whole number from 1"))
		}
		if version > int64(newest) {
			return d.locate(setting.Errorf("version", "%d is from a newer drone-sim; this one reads up to %d", version, newest))
		}
	}
	return d.locate(assign(reflect.ValueOf(into).Elem(), settings))
}

// Sets reports whether the document sets a dotted key, in any letter case.
func (d Document) Sets(key string) bool {
	_, whole := search(d.root, key)
	return whole
}

// Sets is [Document.Sets] for a single question: it parses the text.
func (t Text) Sets(key string) bool { return ParseTOML(t).Sets(key) }

// Locate turns a [setting.Error] into an [Error] at the line that sets its key, or failing that the
// nearest table above it. It returns any other error as it is.
func (t Text) Locate(err error) error {
	if _, ok := errors.AsType[*setting.Error](err); !ok {
		return err
	}
	return ParseTOML(t).locate(err)
}

func (d Document) locate(err error) error {
	bad, ok := errors.AsType[*setting.Error](err)
	if !ok {
		return err
	}
	line := 0
	if offset, _ := search(d.root, bad.Key); offset != notFound {
		line = d.text.lineAt(offset)
	}
	return d.text.Errorf(line, "%v", bad)
}

const notFound = -1

// search follows a dotted key, in which the tables of a list count from 1. It returns the offset of the
// last part that it finds, and whether that is the whole key.
func search(value any, key string) (offset int, whole bool) {
	first, rest, more := strings.Cut(key, ".")
	offset = notFound
	switch parent := value.(type) {
	case *tomlTable:
		for _, e := range parent.entries {
			if strings.EqualFold(e.key, key) {
				return e.offset, true
			}
			if offset == notFound && strings.EqualFold(e.key, first) {
				offset, value = e.offset, e.value
			}
		}
	case []any:
		if number, _ := strconv.Atoi(first); 1 <= number && number <= len(parent) {
			if table, ok := parent[number-1].(*tomlTable); ok {
				offset, value = table.offset, table
			}
		}
	}
	if offset == notFound || !more {
		return offset, offset != notFound
	}
	inner, whole := search(value, rest)
	return max(offset, inner), whole
}
