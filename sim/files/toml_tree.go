package files

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

var (
	errTooDeep  = fmt.Errorf("tables and lists are nested past the limit of %d", maxNesting)
	errLongList = fmt.Errorf("a list has more than the limit of %d items", maxListItems)
)

// tomlTable is a table as it was parsed, with its keys in the order of the file.
type tomlTable struct {
	entries []entry
	offset  int // where it starts in the text
	depth   int
	origin  origin
}

// entry is a key with its value: a string, bool, int64, float64, dateTime, []any or *tomlTable.
type entry struct {
	key    string
	value  any
	offset int
}

// origin is how a table came to be, which decides what may add to it later.
type origin int

const (
	implied  origin = iota // by the heading of a table inside it
	headed                 // by its own [heading]
	listed                 // by a [[heading]]
	dotted                 // by a dotted key
	inBraces               // complete as it stands
)

// dateTime is a date or a time, as it was written.
type dateTime struct{ text string }

func (d dateTime) String() string { return d.text }

func (t *tomlTable) find(key []byte) *entry {
	for i := range t.entries {
		if t.entries[i].key == string(key) {
			return &t.entries[i]
		}
	}
	return nil
}

// without returns a copy that lacks a key in any letter case, and that key's values.
func (t *tomlTable) without(key string) (rest *tomlTable, values []any) {
	rest = &tomlTable{}
	for _, e := range t.entries {
		if strings.EqualFold(e.key, key) {
			values = append(values, e.value)
		} else {
			rest.entries = append(rest.entries, e)
		}
	}
	return rest, values
}

// treeBuilder makes tables from the library's syntax tree. The library's own decoder keeps no lines, and
// searches all earlier keys for each new one.
type treeBuilder struct {
	root    *tomlTable
	current *tomlTable // under the last heading
	tables  int
	offset  int // of the key that is being read
}

func (b *treeBuilder) expression(node *unstable.Node) (err error) {
	if node.Kind == unstable.KeyValue {
		return b.keyValue(b.current, node)
	}
	b.current = b.root
	for parts := node.Key(); err == nil && parts.Next(); {
		key := b.key(parts.Node())
		switch {
		case !parts.IsLast():
			b.current, err = b.enter(b.current, key)
		case node.Kind == unstable.ArrayTable:
			b.current, err = b.appendTable(b.current, key)
		default:
			b.current, err = b.openTable(b.current, key)
		}
	}
	return err
}

func (b *treeBuilder) key(node *unstable.Node) []byte {
	b.offset = int(node.Raw.Offset)
	return node.Data
}

func setTwice(key []byte) error { return fmt.Errorf("key %.60s is already defined", key) }

// enter returns the table that a heading passes through.
func (b *treeBuilder) enter(parent *tomlTable, key []byte) (*tomlTable, error) {
	found := parent.find(key)
	if found == nil {
		return b.addTable(parent, key, implied)
	}
	if table, ok := found.value.(*tomlTable); ok && table.origin != inBraces {
		return table, nil
	}
	if last := lastListed(found.value); last != nil {
		return last, nil
	}
	return nil, setTwice(key)
}

// lastListed returns the last table of a list that [[headings]] made, or else nil.
func lastListed(value any) *tomlTable {
	if list, _ := value.([]any); len(list) > 0 {
		if last, ok := list[len(list)-1].(*tomlTable); ok && last.origin == listed {
			return last
		}
	}
	return nil
}

func (b *treeBuilder) openTable(parent *tomlTable, key []byte) (*tomlTable, error) {
	found := parent.find(key)
	if found == nil {
		return b.addTable(parent, key, headed)
	}
	table, ok := found.value.(*tomlTable)
	if !ok || table.origin != implied {
		return nil, setTwice(key)
	}
	table.origin = headed
	return table, nil
}

func (b *treeBuilder) appendTable(parent *tomlTable, key []byte) (*tomlTable, error) {
	table, err := b.newTable(parent.depth, listed)
	if err != nil {
		return nil, err
	}
	found := parent.find(key)
	if found == nil {
		return table, b.add(parent, key, []any{table})
	}
	if lastListed(found.value) == nil {
		return nil, setTwice(key)
	}
	list, _ := found.value.([]any)
	if len(list) == maxListItems {
		return nil, errLongList
	}
	found.value = append(list, table)
	return table, nil
}

func (b *treeBuilder) newTable(parentDepth int, from origin) (*tomlTable, error) {
	b.tables++
	if b.tables > maxTables {
		return nil, fmt.Errorf("the file has more than the limit of %d tables", maxTables)
	}
	if parentDepth >= maxNesting {
		return nil, errTooDeep
	}
	return &tomlTable{offset: b.offset, depth: parentDepth + 1, origin: from}, nil
}

func (b *treeBuilder) addTable(parent *tomlTable, key []byte, from origin) (*tomlTable, error) {
	table, err := b.newTable(parent.depth, from)
	if err != nil {
		return nil, err
	}
	return table, b.add(parent, key, table)
}

func (b *treeBuilder) add(table *tomlTable, key []byte, value any) error {
	if len(table.entries) == maxTableKeys {
		return fmt.Errorf("a table has more than the limit of %d keys", maxTableKeys)
	}
	table.entries = append(table.entries, entry{string(key), value, b.offset})
	return nil
}

func (b *treeBuilder) keyValue(table *tomlTable, node *unstable.Node) (err error) {
	parts := node.Key()
	for parts.Next() && !parts.IsLast() {
		if table, err = b.enterDotted(table, b.key(parts.Node())); err != nil {
			return err
		}
	}
	key := b.key(parts.Node())
	if table.find(key) != nil {
		return setTwice(key)
	}
	if err := b.add(table, key, nil); err != nil {
		return err
	}
	table.entries[len(table.entries)-1].value, err = b.value(node.Value(), table.depth)
	return err
}

// enterDotted returns the table that a dotted key passes through.
func (b *treeBuilder) enterDotted(parent *tomlTable, key []byte) (*tomlTable, error) {
	found := parent.find(key)
	if found == nil {
		return b.addTable(parent, key, dotted)
	}
	if table, ok := found.value.(*tomlTable); ok && table.origin == dotted {
		return table, nil
	}
	return nil, setTwice(key)
}

func (b *treeBuilder) value(node *unstable.Node, depth int) (any, error) {
	switch node.Kind {
	case unstable.Array:
		return b.list(node, depth)
	case unstable.InlineTable:
		b.offset = int(node.Raw.Offset)
		table, err := b.newTable(depth, inBraces)
		for pairs := node.Children(); err == nil && pairs.Next(); {
			err = b.keyValue(table, pairs.Node())
		}
		return table, err
	case unstable.String:
		return string(node.Data), nil
	case unstable.Bool:
		return string(node.Data) == "true", nil
	case unstable.Integer:
		return inRange(strconv.ParseInt(string(node.Data), 0, 64))
	case unstable.Float:
		if slices.Equal(node.Data[1:], []byte("nan")) { // with a sign, which Go does not take
			return strconv.ParseFloat("nan", 64)
		}
		return inRange(strconv.ParseFloat(string(node.Data), 64))
	default:
		return dateTime{string(node.Data)}, nil
	}
}

// inRange words the only error of a number that the parser has accepted.
func inRange[T int64 | float64](number T, err error) (any, error) {
	if err != nil {
		return nil, errors.New("the number is too large")
	}
	return number, nil
}

func (b *treeBuilder) list(node *unstable.Node, depth int) (list []any, err error) {
	count := 0
	for items := node.Children(); items.Next(); {
		count++
	}
	if count > maxListItems {
		return nil, errLongList
	}
	list = make([]any, count)
	for i, items := 0, node.Children(); err == nil && items.Next(); i++ {
		list[i], err = b.value(items.Node(), depth)
	}
	return list, err
}
