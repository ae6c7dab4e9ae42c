package files

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"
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

// DecodeTOML reads the text over the defaults in into, which must be a struct. It refuses a format
// version above newest, an unknown key and a value of the wrong kind, each with its line. A file
// with no version is taken to be version 1. Keys may be in any letter case, and so may the values of
// named string types, which are choices from a list.
func DecodeTOML[T any](t Text, newest int, into *T) error {
	if strings.TrimSpace(t.Content) == "" { // as a failed copy leaves it; taking the defaults would hide that
		return t.Errorf(0, "is empty")
	}
	var document map[string]any
	if err := toml.Unmarshal([]byte(t.Content), &document); err != nil {
		return t.syntaxError(err)
	}
	for key, value := range document {
		if !strings.EqualFold(key, "version") {
			continue
		}
		if version, ok := value.(int64); !ok || version < 1 {
			return t.Locate(setting.Errorf("version", "must be a whole number from 1"))
		} else if version > int64(newest) {
			return t.Locate(setting.Errorf("version", "%d is from a newer drone-sim; this one reads up to %d", version, newest))
		}
		delete(document, key)
	}
	return t.Locate(assign(reflect.ValueOf(into).Elem(), document))
}

var (
	decimalComma = regexp.MustCompile(`=\s*-?\d+,\d`)
	bareWord     = regexp.MustCompile(`^[\w. ]+=\s*\pL[\pL\d _.-]*$`)
)

func (t Text) syntaxError(err error) error {
	problem, line, column := strings.TrimPrefix(err.Error(), "toml: "), 0, 1
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column = at.Position()
	}
	if lines := strings.Split(t.Content, "\n"); 0 < line && line <= len(lines) {
		text := lines[line-1]
		culprit, size := utf8.DecodeRuneInString(text[min(column-1, len(text)):])
		if size > 1 { // the parser names only its first byte
			problem = strings.Replace(problem, fmt.Sprintf("%#U", text[column-1]), fmt.Sprintf("%#U", culprit), 1)
		}
		switch {
		case size > 1 && unicode.In(culprit, unicode.Z, unicode.Cf):
			problem = fmt.Sprintf("column %d holds the invisible character %U; delete it or type a plain space",
				1+utf8.RuneCountInString(text[:column-1]), culprit)
		case decimalComma.MatchString(text):
			problem = "write numbers with a decimal point, not a comma"
		case strings.ContainsAny(text, "“”‘’"):
			problem += `; use straight quotes (")`
		case strings.Contains(text, `\`):
			problem += `; put a Windows path in single quotes`
		case bareWord.MatchString(text):
			problem = "put text in quotes, and write true and false in lower case"
		case !strings.ContainsAny(text, "=[]{}\"'"):
			problem = "this is not TOML, where a line reads key = value"
		}
	}
	return t.Errorf(line, "%s", problem)
}

// Locate turns a [setting.Error] into an [Error] at the line that sets its key, or failing that the
// nearest table above it. It returns any other error as it is.
func (t Text) Locate(err error) error {
	bad, ok := errors.AsType[*setting.Error](err)
	if !ok {
		return err
	}
	offsets, line := t.keyOffsets(), 0
	for key := strings.ToLower(bad.Key); key != "" && line == 0; key = key[:max(0, strings.LastIndex(key, "."))] {
		if offset, ok := offsets[key]; ok {
			line = 1 + strings.Count(t.Content[:offset], "\n")
		}
	}
	return t.Errorf(line, "%v", bad)
}

// Sets reports whether the TOML text sets a dotted key, which is in lower case.
func (t Text) Sets(key string) bool {
	_, ok := t.keyOffsets()[key]
	return ok
}

// keyOffsets returns where each dotted key first stands in the text.
func (t Text) keyOffsets() map[string]int {
	index := keyIndex{offsets: map[string]int{}, items: map[string]int{}}
	var parser unstable.Parser
	parser.Reset([]byte(t.Content))
	for table := ""; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			index.addValue(index.addKey(table, node), node.Value())
		} else {
			table = index.addKey("", node)
		}
	}
	return index.offsets
}

type keyIndex struct {
	offsets map[string]int
	items   map[string]int // how many tables each array of tables has had
}

// addKey notes every part of the key of a node, and returns the whole path.
func (x keyIndex) addKey(path string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		offset := int(parts.Node().Raw.Offset)
		path = x.add(path, strings.ToLower(string(parts.Node().Data)), offset)
		if parts.IsLast() && node.Kind == unstable.ArrayTable {
			x.items[path]++
		}
		if item := x.items[path]; item > 0 {
			path = x.add(path, strconv.Itoa(item), offset)
		}
	}
	return path
}

// addValue notes the keys of inline tables.
func (x keyIndex) addValue(path string, value *unstable.Node) {
	for children, item := value.Children(), 1; children.Next(); item++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			x.addValue(x.addKey(path, child), child.Value())
		} else if child.Kind == unstable.InlineTable {
			x.addValue(x.add(path, strconv.Itoa(item), int(child.Raw.Offset)), child)
		}
	}
}

func (x keyIndex) add(path, name string, offset int) string {
	path = strings.TrimPrefix(path+"."+name, ".")
	if _, seen := x.offsets[path]; !seen {
		x.offsets[path] = offset
	}
	return path
}
