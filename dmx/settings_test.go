package dmx

import (
	"reflect"
	"testing"
)

// fill gives every slice two items and every pointer a value, at any depth. So a field that is added
// later is tested too.
func fill(t *testing.T, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(t, v.Index(i))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(t, field)
		}
	case reflect.String:
		v.SetString("text")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(7)
	case reflect.Float64:
		v.SetFloat(0.5)
	default:
		t.Fatalf("fill and sharedPaths do not know a %s", v.Type())
	}
}

// sharedPaths names the slices and pointers at which two equal, filled values use the same memory.
func sharedPaths(path string, a, b reflect.Value) (shared []string) {
	refers := a.Kind() == reflect.Pointer || a.Kind() == reflect.Slice
	if refers && a.Pointer() == b.Pointer() {
		return []string{path}
	}
	switch a.Kind() {
	case reflect.Pointer:
		return sharedPaths(path, a.Elem(), b.Elem())
	case reflect.Slice, reflect.Array:
		for i := range a.Len() {
			shared = append(shared, sharedPaths(path+"[]", a.Index(i), b.Index(i))...)
		}
	case reflect.Struct:
		for i := range a.NumField() {
			name := a.Type().Field(i).Name
			shared = append(shared, sharedPaths(path+"."+name, a.Field(i), b.Field(i))...)
		}
	default:
	}
	return shared
}

func TestACloneOfSettingsIsEqualAndSharesNoMemory(t *testing.T) {
	var full Settings
	fill(t, reflect.ValueOf(&full).Elem())
	for _, original := range []Settings{{}, DefaultSettings(), full} {
		if clone := original.Clone(); !reflect.DeepEqual(clone, original) {
			t.Fatalf("got  %+v\nwant %+v", clone, original)
		}
	}
	if shared := sharedPaths("Settings", reflect.ValueOf(full), reflect.ValueOf(full.Clone())); len(shared) > 0 {
		t.Errorf("the clone shares %v", shared)
	}
}

func TestAStreamDoesNotSeeLaterChangesToTheCallersSettings(t *testing.T) {
	b := newBench(t, func(s *Settings) {
		s.Heads = []Head{head(1, 101)}
		s.Heads[0].Levels = []Level{{Channel: 9, Value: 200}}
	})
	b.settings.Heads[0].Levels[0].Value = 1
	b.frames(1)
	if level := b.data()[0].Slots[108]; level != 200 {
		t.Errorf("the level is %d, want 200", level)
	}
}
