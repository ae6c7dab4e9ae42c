package show

import (
	"reflect"
	"testing"
)

// assetFields are what every copy of a show may share.
var assetFields = map[string]bool{"Base": true, "Meshes": true, "Designs": true}

// visit calls do with every list and pointer that an edit can reach, before it looks inside them.
func visit(v reflect.Value, path string, depth int, do func(v reflect.Value, path string)) {
	const deepest = 3 // lists within lists, since an object's choices have no end
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && !assetFields[field.Name] {
				visit(value, path+"."+field.Name, depth, do)
			}
		}
	case reflect.Slice, reflect.Pointer, reflect.Map:
		if depth == deepest {
			return
		}
		do(v, path)
		if v.Kind() == reflect.Slice {
			visit(v.Index(0), path, depth+1, do)
		} else {
			visit(v.Elem(), path, depth+1, do)
		}
	default:
	}
}

func TestACloneSharesNothingButAssets(t *testing.T) {
	var full Show
	memory := map[string]uintptr{}
	visit(reflect.ValueOf(&full).Elem(), "Show", 0, func(v reflect.Value, path string) {
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		} else {
			v.Set(reflect.New(v.Type().Elem()))
		}
		memory[path] = v.Pointer()
	})
	clone := full.Clone()
	visit(reflect.ValueOf(clone), "Show", 0, func(v reflect.Value, path string) {
		if v.Pointer() == memory[path] {
			t.Errorf("%s is shared", path)
		}
	})
	if !Equal(clone, full) || len(memory) < 20 {
		t.Errorf("the clone differs, or only %d parts were seen", len(memory))
	}
}
