package files

import (
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"drone-sim/sim/setting"
)

// Defaulter is an item of a list that does not start from its zero value when a file is read.
type Defaulter interface{ SetDefaults() }

// Variant is a table whose key "kind" says which other keys it has.
type Variant interface {
	// Choose returns a pointer to the struct that takes those keys.
	Choose(kind string) (any, error)
}

func assignVariant(to Variant, value any) error {
	kind := ""
	if table, ok := value.(*tomlTable); ok {
		rest, kinds := table.without("kind")
		if len(kinds) > 1 {
			return setting.Errorf("kind", "is set twice, in different letter case")
		}
		if len(kinds) == 1 {
			kind = strings.ToLower(strings.TrimSpace(asText(kinds[0])))
		}
		value = rest
	}
	chosen, err := to.Choose(kind)
	if err != nil {
		return err
	}
	return assign(reflect.ValueOf(chosen).Elem(), value)
}

// asText returns a value that may have been written without its quotes.
func asText(value any) string {
	switch value.(type) {
	case *tomlTable:
		return "{...}"
	case []any:
		return "[...]"
	}
	return fmt.Sprint(value)
}

// assign stores a parsed TOML value. The library's own decoder is not used for this, since it drops
// the surplus of a fixed-length list silently, and words its errors in terms of Go types.
func assign(to reflect.Value, value any) error {
	if parser, ok := reflect.TypeAssert[encoding.TextUnmarshaler](to.Addr()); ok {
		return parser.UnmarshalText([]byte(asText(value)))
	}
	if variant, ok := reflect.TypeAssert[Variant](to.Addr()); ok {
		return assignVariant(variant, value)
	}
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return assignNew(to.Elem(), value)
	case reflect.Struct:
		return assignTable(to, value)
	case reflect.Slice, reflect.Array:
		return assignList(to, value)
	default:
		return assignScalar(to, value)
	}
}

func assignNew(to reflect.Value, value any) error {
	if item, ok := reflect.TypeAssert[Defaulter](to.Addr()); ok {
		item.SetDefaults()
	}
	return assign(to, value)
}

func assignScalar(to reflect.Value, value any) error {
	if whole, ok := value.(int64); ok && to.CanFloat() {
		value = float64(whole)
	} else if number, ok := value.(float64); ok && to.CanInt() && number == float64(int64(number)) {
		value = int64(number)
	}
	from := reflect.ValueOf(value)
	switch {
	case to.CanInt() && from.CanInt() && !to.OverflowInt(from.Int()):
		to.SetInt(from.Int())
	case to.CanInt():
		return errors.New("must be a whole number, without quotes")
	case to.Kind() == reflect.String && from.Kind() == reflect.String && to.Type() != from.Type():
		to.SetString(strings.ToLower(strings.Join(strings.Fields(from.String()), " ")))
	case to.Kind() == from.Kind():
		to.Set(from.Convert(to.Type()))
	case to.CanFloat():
		return errors.New("must be a number, without quotes")
	case to.Kind() == reflect.Bool:
		return errors.New("must be true or false, without quotes")
	default:
		return errors.New("must be text in quotes")
	}
	return nil
}

func assignList(to reflect.Value, value any) error {
	items, isList := value.([]any)
	if !isList {
		items = []any{value} // one item may stand for a list of one
	}
	if to.Kind() == reflect.Slice {
		to.SetZero()
		if len(items) > 0 {
			to.Set(reflect.MakeSlice(to.Type(), len(items), len(items)))
		}
	} else if len(items) != to.Len() {
		return fmt.Errorf("needs %d values in [ ], with decimal points, and has %d", to.Len(), len(items))
	}
	for i, item := range items {
		if err := assignNew(to.Index(i), item); err != nil {
			return setting.In(strconv.Itoa(i+1), err)
		}
	}
	return nil
}

func assignTable(to reflect.Value, value any) error {
	table, ok := value.(*tomlTable)
	if !ok {
		return errors.New("must be a table: a [heading] with keys under it")
	}
	fields := keysOf(to.Type())
	for i, e := range table.entries {
		field := fields[strings.ToLower(e.key)]
		if field == nil {
			return setting.Errorf(e.key, "unknown key; the nearest valid key is %q", nearest(strings.ToLower(e.key), to.Type()))
		}
		sameKey := func(earlier entry) bool { return strings.EqualFold(earlier.key, e.key) }
		if slices.ContainsFunc(table.entries[:i], sameKey) {
			return setting.Errorf(e.key, "is set twice, in different letter case")
		}
		if err := assign(to.FieldByIndex(field), e.value); err != nil {
			return setting.In(e.key, err)
		}
	}
	return nil
}

// knownKeys holds the result of keysOf for each type, since a list may have very many tables of one.
var knownKeys sync.Map

// keysOf returns the index of the field for each key of a struct.
func keysOf(table reflect.Type) map[string][]int {
	known, _ := knownKeys.Load(table)
	if fields, ok := known.(map[string][]int); ok {
		return fields
	}
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(table) {
		if name, _, _ := strings.Cut(field.Tag.Get("toml"), ","); name != "" && name != "-" {
			fields[name] = field.Index
		}
	}
	knownKeys.Store(table, fields)
	return fields
}

// nearest returns the key that is most like name: one of the table's own, or one that belongs in a
// table below it.
func nearest(name string, table reflect.Type) string {
	const longest = 64 // bytes that are compared, since the cost grows with the square
	name = name[:min(len(name), longest)]
	best, least := "", 2*longest
	var search func(prefix string, table reflect.Type, depth int)
	search = func(prefix string, table reflect.Type, depth int) {
		fields := keysOf(table)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if distance := levenshtein.ComputeDistance(name, key) + depth; distance < least {
				best, least = prefix+key, distance
			}
			if inner := table.FieldByIndex(fields[key]).Type; inner.Kind() == reflect.Struct {
				search(prefix+key+".", inner, depth+1)
			}
		}
	}
	search("", table, 0)
	return best
}
