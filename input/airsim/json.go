package airsim

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"drone-sim/sim/files"
	"drone-sim/sim/setting"
)

// Each of these also matches strings, so that what is inside those is left alone.
var (
	comments       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|(?s:/\*.*?\*/)|\bNaN\b|\b(?i:true|false)\b`)
	trailingCommas = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|,\s*[}\]]`)
)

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
}

// parseJSON takes comments, NaN, capital letters in true and false, and trailing commas, as AirSim's own samples have them.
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
	plain = trailingCommas.ReplaceAllStringFunc(plain, func(found string) string { return strings.TrimPrefix(found, ",") })
	root := object{log: &keyLog{used: map[string]bool{}}}
	err := json.Unmarshal([]byte(plain), &root.table)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return root, text.Errorf(1+strings.Count(plain[:bad.Offset], "\n"), "%v", bad)
	}
	if err != nil {
		return root, text.Errorf(1, "must be one JSON object, in { }")
	}
	return root.child("", root.table), nil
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
	for _, name := range o.keys() {
		if name == key || o.table[key] == nil && strings.EqualFold(name, key) {
			o.log.used[o.path+name] = true
			return o.path + name, o.table[name]
		}
	}
	return o.path + key, nil
}

func (o object) keys() []string { return slices.Sorted(maps.Keys(o.table)) }

func (o object) object(key string) object { return o.child(o.get(key)) }

func (o object) list(key string) (items []object) {
	path, value := o.get(key)
	list, ok := value.([]any)
	if value != nil && !ok {
		list = []any{value}
	}
	for i, item := range list {
		items = append(items, o.child(path+"."+strconv.Itoa(i+1), item))
	}
	return items
}

var kindNames = map[reflect.Kind]string{
	reflect.String: "text in quotes", reflect.Float64: "a number, without quotes", reflect.Bool: "true or false, without quotes",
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
