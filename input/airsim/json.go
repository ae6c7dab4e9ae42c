package airsim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

// The limits of a document, beside its size.
const (
	maxJSONDepth   = 32
	maxJSONObjects = 100000
	maxJSONList    = 64  // items
	maxJSONKey     = 256 // bytes
)

// Each of these also matches strings, so that what is inside those is left alone. A string or a comment that is
// never closed runs to the end, or else each of many would be searched that far.
var (
	comments       = regexp.MustCompile(jsonString + `|//.*|(?s:/\*.*?(?:\*/|$))|\bNaN\b|\b(?i:true|false)\b`)
	trailingCommas = regexp.MustCompile(jsonString + `|,\s*[}\]]`)
)

const jsonString = `"(?:[^"\\]|\\.)*"?`

// object is a JSON object that remembers which keys were asked for. A nil table has none.
type object struct {
	path  string
	table map[string]any
	log   *keyLog
}

// keyLog is what reading a whole document has come across.
type keyLog struct {
	objects []object
	used    map[string]bool // by path
	failure *setting.Error  // the first
	mends   []func()        // each writes something as AirSim's own parser needs it
}

// parseJSON takes comments, NaN, capital letters in true and false, and trailing commas, as AirSim's own samples
// have them.
func parseJSON(text files.Text) (object, error) {
	plain := comments.ReplaceAllStringFunc(text.Content, func(found string) string {
		switch found[0] {
		case '"':
			return found
		case '/':
			return strings.Repeat("\n", strings.Count(found, "\n"))
		case 'N':
			return "null"
		}
		return strings.ToLower(found)
	})
	plain = trailingCommas.ReplaceAllStringFunc(plain, func(found string) string {
		return strings.TrimPrefix(found, ",")
	})
	root := object{log: &keyLog{used: map[string]bool{}}}
	err := json.Unmarshal([]byte(plain), &root.table)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return root, text.Errorf(1+strings.Count(plain[:bad.Offset], "\n"), "%v", bad)
	}
	if err != nil {
		return root, text.Errorf(1, "must be one JSON object, in { }")
	}
	if bad, ok := errors.AsType[*setting.Error](checkLimits(root.table, 0, new(0))); ok {
		return root, text.Errorf(lineOf(text.Content, bad.Key), "%v", bad)
	}
	return root.child("", root.table), nil
}

// checkLimits counts the objects in a value, and returns an error under the key that passes a limit.
func checkLimits(value any, depth int, objects *int) error {
	if depth > maxJSONDepth {
		return fmt.Errorf("is nested past the limit of %d", maxJSONDepth)
	}
	switch value := value.(type) {
	case []any:
		if len(value) > maxJSONList {
			return fmt.Errorf("has more than the limit of %d items", maxJSONList)
		}
		for i, item := range value {
			if err := checkLimits(item, depth+1, objects); err != nil {
				return setting.In(strconv.Itoa(i+1), err)
			}
		}
	case map[string]any:
		if *objects++; *objects > maxJSONObjects {
			return fmt.Errorf("the file has more than the limit of %d objects", maxJSONObjects)
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if len(key) > maxJSONKey {
				start := fmt.Sprintf("%.20s", key)
				return setting.Errorf(start, "the key is longer than the limit of %d bytes", maxJSONKey)
			}
			if err := checkLimits(value[key], depth+1, objects); err != nil {
				return setting.In(key, err)
			}
		}
	}
	return nil
}

func (o object) child(path string, value any) object {
	table, _ := value.(map[string]any)
	if value != nil && table == nil {
		o.fail(path, "must be an object, in { }")
	}
	child := object{strings.TrimPrefix(path+".", "."), table, o.log}
	o.log.objects = append(o.log.objects, child)
	return child
}

func (o object) fail(path, problem string) {
	o.log.failure = cmp.Or(o.log.failure, &setting.Error{Key: path, Problem: problem})
}

// get finds a key in any letter case, and returns its path too.
func (o object) get(key string) (string, any) {
	name := key
	_, found := o.table[key]
	if !found {
		for other := range o.table {
			if strings.EqualFold(other, key) && (!found || other < name) {
				name, found = other, true
			}
		}
	}
	if found {
		o.log.used[o.path+name] = true
	}
	if name != key {
		o.log.mends = append(o.log.mends, func() {
			if value, unmended := o.table[name]; unmended {
				o.table[key] = value
				delete(o.table, name)
			}
		})
	}
	return o.path + name, o.table[name]
}

func (o object) keys() []string { return slices.Sorted(maps.Keys(o.table)) }

func (o object) object(key string) object { return o.child(o.get(key)) }

func (o object) list(key string) (items []object) {
	path, value := o.get(key)
	list, ok := value.([]any)
	if value != nil && !ok {
		list = []any{value}
		o.log.mends = append(o.log.mends, func() { o.table[key] = list })
	}
	for i, item := range list {
		items = append(items, o.child(path+"."+strconv.Itoa(i+1), item))
	}
	return items
}

var kindNames = map[reflect.Kind]string{
	reflect.String:  "text in quotes",
	reflect.Float64: "a number, without quotes",
	reflect.Bool:    "true or false, without quotes",
}

// read returns the value of a key, or a fallback.
func read[T string | float64 | bool](o object, key string, fallback T) T {
	path, value := o.get(key)
	if typed, ok := value.(T); ok {
		return typed
	}
	if value != nil {
		o.fail(path, "must be "+kindNames[reflect.TypeFor[T]().Kind()])
	}
	return fallback
}

// readIn returns the number of a key, which must be in a range, or a fallback.
func readIn(o object, key string, fallback float64, limits setting.Range) float64 {
	value := read(o, key, fallback)
	if bad, ok := errors.AsType[*setting.Error](limits.Check(key, value)); ok {
		path, _ := o.get(key)
		o.fail(path, bad.Problem)
		return fallback
	}
	return value
}

// has reports whether any of some keys has a value.
func (o object) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		_, value := o.get(key)
		return value != nil
	})
}

// excuse counts every key as read.
func (o object) excuse() {
	for key := range o.table {
		o.log.used[o.path+key] = true
	}
}

// mended returns the whole document, once it has been read, as AirSim's own parser needs it: with the keys that were
// asked for in their letter case, and with none that has no value.
func (o object) mended() map[string]any {
	for _, mend := range o.log.mends {
		mend()
	}
	dropNulls(o.table)
	return o.table
}

func dropNulls(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, item any) bool { return item == nil })
		for _, item := range value {
			dropNulls(item)
		}
	}
}

// ignored returns the paths of the keys that nobody asked for.
func (o object) ignored() (paths []string) {
	for _, each := range o.log.objects {
		for _, key := range each.keys() {
			if path := each.path + key; !o.log.used[path] {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// lineOf returns the line on which a path's last key is first written after those above it.
func lineOf(content, path string) int {
	at := 0
	for key := range strings.SplitSeq(path, ".") {
		at += max(0, strings.Index(content[at:], `"`+key+`"`))
	}
	return 1 + strings.Count(content[:at], "\n")
}
